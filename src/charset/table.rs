//! The charsets, and the names that people write in `CA`.

use super::pairs::Pairs;

pub(super) struct Entry {
    pub(super) name: &'static str,
    /// Other names that people write, in lower case and without punctuation, separated by spaces.
    pub(super) aliases: &'static str,
    pub(super) width: Width,
    #[cfg(feature = "charsets")]
    pub(super) encoding: &'static encoding_rs::Encoding,
}

/// How a charset spends its bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    Utf8,
    /// One byte a character, for a language written in Latin letters.
    Latin,
    /// One byte a character, for another script.
    Single,
    Double(Pairs),
    /// Seven bits a byte, with shifts between ASCII and pairs.
    Shifted,
}

macro_rules! charsets {
    ($($name:literal $encoding:ident $width:expr, $aliases:literal;)*) => {
        pub(super) static CHARSETS: &[Entry] = &[$(Entry {
            name: $name,
            aliases: $aliases,
            width: { use Width::*; $width },
            #[cfg(feature = "charsets")]
            encoding: &encoding_rs::$encoding,
        }),*];
    };
}

// `Charset`'s constants index this table. As on the web, a name stands for the
// superset that programs really write: ISO-8859-1 is windows-1252, GB2312 is GB18030, and so on.
charsets! {
    "UTF-8" UTF_8_INIT Utf8, "csutf8 utf utf8bom utf8sig utf8n utf8mb4 cp65001 65001 unicode11utf8";
    "ISO-8859-1" WINDOWS_1252_INIT Latin,
        "latin1 l1 isolatin1 iso885911987 88591 windows1252 ascii usascii ansix341968 western";
    "GBK" GBK_INIT Double(Pairs::Chinese),
        "gb2312 gb231280 gb18030 gb windows936 euccn csgb2312 chinese simplifiedchinese";
    "Big5" BIG5_INIT Double(Pairs::Chinese),
        "big5hkscs windows950 cnbig5 csbig5 traditionalchinese";
    "Shift_JIS" SHIFT_JIS_INIT Double(Pairs::ShiftJis),
        "sjis windows932 windows31j mskanji csshiftjis shiftjis2004 shiftjisx0213 japanese";
    "EUC-JP" EUC_JP_INIT Double(Pairs::None), "ujis eucjpms windows51932";
    "EUC-KR" EUC_KR_INIT Double(Pairs::None), "windows949 uhc ksc5601 ksc56011987 ksx1001 korean";
    "ISO-8859-2" ISO_8859_2_INIT Latin, "latin2 l2";
    "ISO-8859-3" ISO_8859_3_INIT Latin, "latin3";
    "ISO-8859-4" ISO_8859_4_INIT Latin, "latin4";
    "ISO-8859-5" ISO_8859_5_INIT Single, "cyrillic";
    "ISO-8859-6" ISO_8859_6_INIT Single, "arabic";
    "ISO-8859-7" ISO_8859_7_INIT Single, "greek";
    "ISO-8859-8" ISO_8859_8_INIT Single, "hebrew iso88598i logical";
    "ISO-8859-10" ISO_8859_10_INIT Latin, "latin6";
    "ISO-8859-13" ISO_8859_13_INIT Latin, "latin7";
    "ISO-8859-14" ISO_8859_14_INIT Latin, "latin8";
    "ISO-8859-15" ISO_8859_15_INIT Latin, "latin9 latin0";
    "ISO-8859-16" ISO_8859_16_INIT Latin, "latin10";
    "windows-874" WINDOWS_874_INIT Single, "tis620 iso885911 thai";
    "windows-1250" WINDOWS_1250_INIT Latin, "";
    "windows-1251" WINDOWS_1251_INIT Single, "";
    "windows-1253" WINDOWS_1253_INIT Single, "";
    "windows-1254" WINDOWS_1254_INIT Latin, "iso88599 latin5";
    "windows-1255" WINDOWS_1255_INIT Single, "";
    "windows-1256" WINDOWS_1256_INIT Single, "";
    "windows-1257" WINDOWS_1257_INIT Latin, "";
    "windows-1258" WINDOWS_1258_INIT Latin, "";
    "KOI8-R" KOI8_R_INIT Single, "koi8 koi";
    "KOI8-U" KOI8_U_INIT Single, "koi8ru";
    "IBM866" IBM866_INIT Single, "windows866 dos866";
    "macintosh" MACINTOSH_INIT Latin, "macroman mac";
    "mac-cyrillic" X_MAC_CYRILLIC_INIT Single, "";
    "ISO-2022-JP" ISO_2022_JP_INIT Shifted, "jis windows50220 windows50221";
}

/// Ways to write a Windows code page: `cp949`, `MS932`, `win-1251`, or just `936`.
const CODE_PAGE_PREFIXES: [&str; 5] = ["cp", "ms", "win", "codepage", ""];

/// Finds a charset's index by a name that people write, or by a registered one.
pub(super) fn index_of(name: &[u8]) -> Option<usize> {
    let name = name.trim_ascii();
    let without = |prefix: &[u8]| {
        let (start, rest) = name.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some(rest)
    };
    // IANA registers most names a second time, with `cs` in front.
    by_written_name(without(b"x-").unwrap_or(name))
        .or_else(|| by_label(name))
        .or_else(|| by_written_name(without(b"cs")?))
}

#[cfg(feature = "charsets")]
fn by_label(name: &[u8]) -> Option<usize> {
    let encoding = encoding_rs::Encoding::for_label(name)?;
    CHARSETS.iter().position(|entry| entry.encoding == encoding)
}

#[cfg(not(feature = "charsets"))]
fn by_label(_: &[u8]) -> Option<usize> {
    None
}

/// Ignores case and punctuation.
fn by_written_name(name: &[u8]) -> Option<usize> {
    fn squeeze(name: &[u8]) -> impl Iterator<Item = u8> + Clone {
        name.iter()
            .filter(|byte| byte.is_ascii_alphanumeric())
            .map(u8::to_ascii_lowercase)
    }
    fn find(wanted: impl Iterator<Item = u8> + Clone) -> Option<usize> {
        CHARSETS.iter().position(|entry| {
            let mut names = [entry.name]
                .into_iter()
                .chain(entry.aliases.split_ascii_whitespace());
            names.any(|name| squeeze(name.as_bytes()).eq(wanted.clone()))
        })
    }

    let name = squeeze(name);
    find(name.clone()).or_else(|| {
        CODE_PAGE_PREFIXES.iter().find_map(|prefix| {
            let mut number = name.clone();
            let has_prefix = number.by_ref().take(prefix.len()).eq(prefix.bytes());
            has_prefix.then(|| find(squeeze(b"windows").chain(number)))?
        })
    })
}
