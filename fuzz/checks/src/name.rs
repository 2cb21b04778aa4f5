//! Templates of file names: whatever a game holds, its name has the template's folders and only
//! parts that every system takes. The first line is the template, and the rest is SGF.

use std::path::Component;

use kifu_db::{NameTemplate, Record};

/// Asserts the invariants for any bytes.
pub fn check(data: &[u8]) {
    let end = data.iter().position(|&byte| byte == b'\n');
    let (template, sgf) = data.split_at(end.unwrap_or(0));
    let template = match String::from_utf8_lossy(template).parse::<NameTemplate>() {
        Ok(template) => template,
        Err(error) => return assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    };
    for game in kifu::Options::new().recover(true).games(sgf).flatten() {
        let name = template.name(&Record::new("a.zip!../b.sgf", game));
        assert_eq!(name.components().count(), template.depth() + 1, "{name:?}");
        for part in name.components() {
            assert!(matches!(part, Component::Normal(_)), "{name:?}");
            let part = part.as_os_str().to_str().unwrap();
            assert!(part.len() < 240 && !part.ends_with(['.', ' ']), "{name:?}");
            assert!(!part.contains(|c: char| c.is_control() || r#"\<>:"|?*"#.contains(c)));
        }
    }
}
