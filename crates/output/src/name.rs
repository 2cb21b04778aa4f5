//! Text as the name of a file or a folder.

use kifu::internal::is_unprintable;

/// File systems allow 255 bytes. The rest is room for a number and for a temporary file's ending.
pub const LONGEST_NAME: usize = 220;

/// What Windows takes for a device, in any letter case and with any extension.
const DEVICES: [&str; 6] = ["aux", "con", "conin$", "conout$", "nul", "prn"];
/// The same, with a digit after them.
const PORTS: [&str; 2] = ["com", "lpt"];

/// Whether some system refuses the character in a name, or a terminal would obey it.
pub fn is_unfit_for_name(character: char) -> bool {
    is_unprintable(character) || r#"/\<>:"|?*"#.contains(character)
}

/// Makes text one part of a path that Linux, macOS and Windows all take as it is.
///
/// ```
/// use kifu_output::portable_name;
///
/// assert_eq!(portable_name("../a: b?"), ".._a_ b_");
/// assert_eq!(portable_name(".."), "_");
/// assert_eq!(portable_name("Con.sgf"), "_Con.sgf");
/// ```
pub fn portable_name(text: &str) -> String {
    let mut name = text.replace(is_unfit_for_name, "_");
    if is_device(&name) {
        name.insert(0, '_');
    }
    if name.len() > LONGEST_NAME {
        let extension = name.rfind('.').map_or(0, |dot| name.len() - dot);
        let kept = if extension <= 8 { extension } else { 0 };
        let cut = name.floor_char_boundary(LONGEST_NAME - kept);
        name.replace_range(cut..name.len() - kept, "");
    }
    // Windows drops these, so that `a.` would be `a`.
    name.truncate(name.trim_end_matches(['.', ' ']).len());
    if name.is_empty() {
        name.push('_');
    }
    name
}

fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_ascii_lowercase();
    let port = stem.strip_suffix(|c: char| c.is_ascii_digit() || "¹²³".contains(c));
    DEVICES.contains(&&*stem) || port.is_some_and(|port| PORTS.contains(&port))
}
