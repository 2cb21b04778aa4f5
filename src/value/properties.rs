//! What FF\[4\] says about each property.
//!
//! The readers pass any property on, known or not. This table is for programs that check or
//! interpret them.
//!
//! ```
//! use kifu::properties::{Arity, Role, ValueType, lookup};
//!
//! let add_black = lookup(b"AB").unwrap();
//! assert_eq!(add_black.role(), Role::Setup);
//! assert_eq!((add_black.arity(), add_black.value_type()), (Arity::List, ValueType::Stone));
//! assert!(lookup(b"KGSDE").is_none());
//! ```

/// One property of the specification.
#[derive(Debug, PartialEq, Eq)]
pub struct Definition {
    name: &'static str,
    role: Role,
    arity: Arity,
    value_type: ValueType,
    meaning: &'static str,
}

/// Where a property may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// In a node with no setup properties.
    Move,
    /// In a node with no move properties.
    Setup,
    /// Only in a game's first node.
    Root,
    /// In one node only of any path from the root.
    GameInfo,
    /// Anywhere.
    Any,
}

/// How many values a property has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arity {
    /// Exactly one.
    One,
    /// One or more. In a list of points or stones, `aa:cc` stands for a rectangle.
    List,
    /// A list, or a single empty value.
    ListOrEmpty,
}

/// What a property's values hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ValueType {
    /// Nothing: `[]`.
    None,
    /// See [`Value::number`](crate::Value::number).
    Number,
    /// See [`Value::real`](crate::Value::real).
    Real,
    /// See [`Value::double`](crate::Value::double).
    Double,
    /// See [`Value::color`](crate::Value::color).
    Color,
    /// See [`Value::simple_text`](crate::Value::simple_text).
    SimpleText,
    /// See [`Value::text`](crate::Value::text).
    Text,
    /// A point, written as the game in `GM` prescribes.
    Point,
    /// A move, written as the game in `GM` prescribes.
    Move,
    /// A stone, written as the game in `GM` prescribes.
    Stone,
    /// Point `:` Point.
    PointPair,
    /// Point `:` SimpleText.
    Label,
    /// SimpleText `:` SimpleText.
    Application,
    /// A Number, or Number `:` Number.
    Size,
    /// Nothing, or Number `:` SimpleText.
    Figure,
}

impl Definition {
    /// The name, such as `AB`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A few words on what it means.
    pub fn meaning(&self) -> &'static str {
        self.meaning
    }

    /// Where it may stand.
    pub fn role(&self) -> Role {
        self.role
    }

    /// How many values it has.
    pub fn arity(&self) -> Arity {
        self.arity
    }

    /// What its values hold.
    pub fn value_type(&self) -> ValueType {
        self.value_type
    }

    /// Whether it is defined for Go alone. Other games may use the name for something else.
    pub fn is_go_only(&self) -> bool {
        matches!(self.name, "HA" | "KM" | "TB" | "TW")
    }
}

/// Finds a property by name, in constant time.
#[inline]
pub fn lookup(name: &[u8]) -> Option<&'static Definition> {
    DEFINITIONS.get(usize::from(INDEX[slot(name)?]))
}

/// Every property of FF\[4\] that is common to all games or special to Go, by name.
pub fn all() -> &'static [Definition] {
    DEFINITIONS
}

/// Numbers the names of one or two capitals.
#[inline]
const fn slot(name: &[u8]) -> Option<usize> {
    match *name {
        [first @ b'A'..=b'Z'] => Some((first - b'A') as usize * 27),
        [first @ b'A'..=b'Z', second @ b'A'..=b'Z'] => {
            Some((first - b'A') as usize * 27 + (second - b'A') as usize + 1)
        }
        _ => None,
    }
}

static INDEX: [u8; 26 * 27] = {
    let mut index = [u8::MAX; 26 * 27];
    let mut at = 0;
    while at < DEFINITIONS.len() {
        index[slot(DEFINITIONS[at].name.as_bytes()).unwrap()] = at as u8;
        at += 1;
    }
    index
};

macro_rules! definitions {
    ($($name:ident $role:ident $arity:ident $value_type:ident $meaning:literal)*) => {
        static DEFINITIONS: &[Definition] = &[$(Definition {
            name: stringify!($name),
            role: Role::$role,
            arity: Arity::$arity,
            value_type: ValueType::$value_type,
            meaning: $meaning,
        }),*];
    };
}

definitions! {
    AB Setup    List        Stone       "add black stones"
    AE Setup    List        Point       "clear points"
    AN GameInfo One         SimpleText  "annotator"
    AP Root     One         Application "program that wrote the file"
    AR Any      List        PointPair   "arrows"
    AW Setup    List        Stone       "add white stones"
    B  Move     One         Move        "Black's move"
    BL Move     One         Real        "Black's time left"
    BM Move     One         Double      "bad move"
    BR GameInfo One         SimpleText  "Black's rank"
    BT GameInfo One         SimpleText  "Black's team"
    C  Any      One         Text        "comment"
    CA Root     One         SimpleText  "charset"
    CP GameInfo One         SimpleText  "copyright"
    CR Any      List        Point       "circles"
    DD Any      ListOrEmpty Point       "dimmed points"
    DM Any      One         Double      "even position"
    DO Move     One         None        "doubtful move"
    DT GameInfo One         SimpleText  "date"
    EV GameInfo One         SimpleText  "event"
    FF Root     One         Number      "version of the format"
    FG Any      One         Figure      "start of a figure"
    GB Any      One         Double      "good for Black"
    GC GameInfo One         Text        "comment on the game"
    GM Root     One         Number      "kind of game"
    GN GameInfo One         SimpleText  "name of the game"
    GW Any      One         Double      "good for White"
    HA GameInfo One         Number      "handicap"
    HO Any      One         Double      "hotspot"
    IT Move     One         None        "interesting move"
    KM GameInfo One         Real        "komi"
    KO Move     One         None        "play the move even if it is illegal"
    LB Any      List        Label       "labels"
    LN Any      List        PointPair   "lines"
    MA Any      List        Point       "crosses"
    MN Move     One         Number      "move number"
    N  Any      One         SimpleText  "name of the node"
    OB Move     One         Number      "Black's moves left in this overtime period"
    ON GameInfo One         SimpleText  "opening"
    OT GameInfo One         SimpleText  "overtime"
    OW Move     One         Number      "White's moves left in this overtime period"
    PB GameInfo One         SimpleText  "Black's name"
    PC GameInfo One         SimpleText  "place"
    PL Setup    One         Color       "whose turn it is"
    PM Any      One         Number      "how to print move numbers"
    PW GameInfo One         SimpleText  "White's name"
    RE GameInfo One         SimpleText  "result"
    RO GameInfo One         SimpleText  "round"
    RU GameInfo One         SimpleText  "rules"
    SL Any      List        Point       "selected points"
    SO GameInfo One         SimpleText  "source"
    SQ Any      List        Point       "squares"
    ST Root     One         Number      "how to show variations"
    SZ Root     One         Size        "board size"
    TB Any      ListOrEmpty Point       "Black's territory"
    TE Move     One         Double      "good move"
    TM GameInfo One         Real        "main time"
    TR Any      List        Point       "triangles"
    TW Any      ListOrEmpty Point       "White's territory"
    UC Any      One         Double      "unclear position"
    US GameInfo One         SimpleText  "who entered the game"
    V  Any      One         Real        "estimated score"
    VW Any      ListOrEmpty Point       "visible part of the board"
    W  Move     One         Move        "White's move"
    WL Move     One         Real        "White's time left"
    WR GameInfo One         SimpleText  "White's rank"
    WT GameInfo One         SimpleText  "White's team"
}
