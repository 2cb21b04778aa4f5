//! A record's game information, in the forms of the SGF that OGS itself writes.

use chrono::DateTime;
use kifu::Color;

use super::json::{Field, Game, Player, Sides, TimeControl};
use crate::info::rank::Rank;
use crate::records::header;
use crate::records::line::Line;
use crate::records::record::Record;

const RULES: [(&str, &str); 6] = [
    ("aga", "AGA"),
    ("chinese", "Chinese"),
    ("ing", "Ing"),
    ("japanese", "Japanese"),
    ("korean", "Korean"),
    ("nz", "NZ"),
];

/// What follows `B+` for each `outcome` that is not a count.
const ENDINGS: [(&str, &str); 9] = [
    ("Resignation", "R"),
    ("resign", "R"),
    ("r", "R"),
    ("Timeout", "T"),
    ("Abandonment", "F"),
    ("Cancellation", "F"),
    ("Disconnection", "F"),
    ("Disqualification", "F"),
    ("Ladder Withdrawn", "F"),
];

fn look_up(table: &[(&str, &'static str)], word: &str) -> Option<&'static str> {
    let row = table.iter().find(|row| row.0.eq_ignore_ascii_case(word));
    row.map(|row| row.1)
}

pub(super) fn read(game: &Game<'_>, place: Line<'_>, record: &mut Record) {
    let mut info = Info { record, place };
    info.set("GN", "name", game.game_name, Field::text);
    info.set("PC", "number", game.game_id, |id| {
        let id: u64 = id.json().trim_matches('"').parse().ok()?;
        Some(format!("OGS: https://online-go.com/game/{id}"))
    });
    info.set("DT", "date", game.start_time, date);
    let sides = [Color::Black, Color::White].map(|color| Side::of(game, color));
    sides.iter().for_each(|side| info.set_side(side));
    info.set("RU", "rules", game.rules, |rules| {
        let rules = rules.text()?;
        Some(look_up(&RULES, &rules).map_or(rules, Into::into))
    });
    info.set("KM", "komi", game.komi, |komi| {
        Some(header::points(komi.json().trim_matches('"'))?.to_string())
    });
    let clock: Option<TimeControl<'_>> = game.time_control.parse();
    match clock.as_ref().and_then(time_limits) {
        Some([main_time, overtime]) => {
            info.record.set("TM", place.with(&main_time));
            info.record.set("OT", place.with(&overtime));
        }
        None => info.keep_unread("time control", game.time_control),
    }
    let ending = info.set_result(game, &sides);

    let speed = clock.and_then(|clock| clock.speed.text());
    let ranked =
        (game.ranked.flag()).map(|is_ranked| if is_ranked { "ranked" } else { "unranked" });
    let remarks = [speed.as_deref(), ranked, ending.as_deref()];
    let remarks: Vec<_> = remarks.into_iter().flatten().collect();
    info.record.list_remarks(&remarks);
}

/// Those who play one colour.
struct Side<'a> {
    color: Color,
    player: Player<'a>,
    /// In a rengo, `player` is whoever's turn came last, and this may be another of the team.
    id: Field<'a>,
    team: Vec<Player<'a>>,
}

impl<'a> Side<'a> {
    fn of(game: &Game<'a>, color: Color) -> Side<'a> {
        let teams: Sides<_> = game.rengo_teams.parse().unwrap_or_default();
        let players = game.players.as_ref();
        let (player, id, team) = match color {
            Color::Black => (
                players.and_then(|it| it.black),
                game.black_player_id,
                teams.black,
            ),
            Color::White => (
                players.and_then(|it| it.white),
                game.white_player_id,
                teams.white,
            ),
        };
        Side {
            color,
            player: player.unwrap_or_default(),
            id,
            team,
        }
    }

    fn is(&self, winner: Field<'_>) -> bool {
        let Some(winner_id) = winner.number() else {
            return super::play::color(winner) == Some(self.color);
        };
        let team = self.team.iter().map(|player| player.id);
        let mut ids = [self.id, self.player.id].into_iter().chain(team);
        ids.any(|id| id.number() == Some(winner_id))
    }
}

struct Info<'r, 'a> {
    record: &'r mut Record,
    place: Line<'a>,
}

impl Info<'_, '_> {
    /// Sets a property to what `read` makes of a field, if that is given.
    fn set<'a, T: AsRef<str>>(
        &mut self,
        name: &'static str,
        what: &str,
        field: Field<'a>,
        read: impl FnOnce(Field<'a>) -> Option<T>,
    ) {
        match read(field) {
            Some(value) => self.record.set(name, self.place.with(value.as_ref())),
            None => self.keep_unread(what, field),
        }
    }

    fn keep_unread(&mut self, what: &str, field: Field<'_>) {
        if field.is_given() {
            self.record.keep_unread(what, self.place.with(field.json()));
        }
    }

    fn set_side(
        &mut self,
        Side {
            color,
            player,
            team,
            ..
        }: &Side<'_>,
    ) {
        let [name_property, rank_property, team_property] = match color {
            Color::Black => ["PB", "BR", "BT"],
            Color::White => ["PW", "WR", "WT"],
        };
        self.set(
            name_property,
            "name",
            player.username.or(player.name),
            Field::text,
        );
        let is_professional = player.professional.or(player.pro).flag() == Some(true);
        self.set(rank_property, "rank", player.rank, |it| {
            let rank = rank(it.number()?, is_professional);
            Some(rank.map(|rank| rank.to_string()).unwrap_or_default())
        });
        let names: Vec<_> = team.iter().filter_map(|it| it.username.text()).collect();
        self.record
            .set(team_property, self.place.with(&names.join(", ")));
    }

    /// Gives the server's word for the ending, if `RE` does not say as much.
    fn set_result(&mut self, game: &Game<'_>, sides: &[Side<'_>; 2]) -> Option<String> {
        let outcome = game.outcome.text().unwrap_or_default();
        let count = outcome.trim_end_matches('s').trim_end_matches(" point");
        let margin = header::points(count).filter(|&margin| margin >= 0.0);
        let ending = look_up(&ENDINGS, &outcome);
        let mut winners = sides.iter().filter(|side| side.is(game.winner));
        let result = match (winners.next(), winners.next(), margin) {
            _ if margin == Some(0.0) || game.winner.json() == "\"tie\"" => "Draw".to_owned(),
            (Some(winner), None, Some(margin)) => format!("{}+{margin}", winner.color),
            (Some(winner), None, None) => format!("{}+{}", winner.color, ending.unwrap_or("")),
            _ => {
                // Before there is a winner, the field may be empty or 0.
                if !matches!(game.winner.json(), "0" | "\"\"") {
                    self.keep_unread("winner", game.winner);
                }
                String::new()
            }
        };
        self.record.set("RE", self.place.with(&result));
        let is_told = !result.is_empty() && (margin.is_some() || matches!(ending, Some("R" | "T")));
        (!is_told && !outcome.is_empty()).then(|| outcome.replace(',', " "))
    }
}

/// The day in UTC of a Unix time. That of 0, which stands for none, is empty.
fn date(time: Field<'_>) -> Option<String> {
    const YEAR_10000: f64 = 253_402_300_800.0;
    let seconds = time.number().filter(|it| (0.0..YEAR_10000).contains(it))?;
    if seconds == 0.0 {
        return Some(String::new());
    }
    let time = DateTime::from_timestamp(seconds as i64, 0)?;
    Some(time.date_naive().to_string())
}

/// From 29 to just under 30 is 1k, and 30 is 1d. A professional's 37 is 1p, and so is anyone's
/// 1037. A number below 0 stands for no rank.
fn rank(number: f64, is_professional: bool) -> Option<Rank> {
    let step = u16::try_from(number.floor() as i64).ok()?;
    let small = |step: u16| u8::try_from(step).ok();
    match step {
        1037.. => Rank::professional(small(step - 1036)?),
        37..100 if is_professional => Rank::professional(small(step - 36)?.min(9)),
        30..100 => Rank::dan(small(step - 29)?.min(9)),
        ..30 => Rank::kyu(small(30 - step)?),
        _ => None,
    }
}

/// The values of `TM` and `OT`, which are empty for none.
fn time_limits(clock: &TimeControl<'_>) -> Option<[String; 2]> {
    let number = |field: Field<'_>| field.number().filter(|it| (0.0..1e12).contains(it));
    let (main_time, overtime) = match &*clock.system.or(clock.time_control).text()? {
        "byoyomi" => {
            let (periods, seconds) = (number(clock.periods)?, number(clock.period_time)?);
            (
                number(clock.main_time)?,
                format!("{periods}x{seconds} byo-yomi"),
            )
        }
        "canadian" => {
            let (stones, seconds) = (number(clock.stones_per_period)?, number(clock.period_time)?);
            (
                number(clock.main_time)?,
                format!("{stones}/{seconds} canadian"),
            )
        }
        "fischer" => {
            let seconds = number(clock.time_increment)?;
            (number(clock.initial_time)?, format!("{seconds} fischer"))
        }
        "simple" => (0.0, format!("{} simple", number(clock.per_move)?)),
        "absolute" => (number(clock.total_time)?, String::new()),
        "none" => return Some(Default::default()),
        _ => return None,
    };
    Some([main_time.to_string(), overtime])
}
