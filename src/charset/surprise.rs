//! How unlikely a game's text is in a charset, to tell a plausible reading from nonsense.
//!
//! Each character counts about as many bits as it would take to tell it from the
//! others of its language. Shift_JIS `高尾` is two frequent characters, and in GBK it is `崅旜`,
//! two that nobody writes. The bits of two readings of the same bytes can be compared.

use std::sync::OnceLock;

use super::Charset;
use super::guess::VOCABULARY;
use super::reading::Reading;
use super::table::Width;

/// Bits for a Chinese, Japanese or Korean character: one of the few hundred in the lists below, one
/// of the few thousand that its charset has in the first level, and any other.
const FREQUENT: u8 = 9;
const COMMON: u8 = 14;
const RARE: u8 = 19;
/// Bits for a letter of an alphabet, and for another character of one byte.
const FREQUENT_LETTER: u8 = 4;
const LETTER: u8 = 6;
const SIGN: u8 = 10;
/// Bits for what is no character.
const DAMAGED: u8 = 26;
/// More bits for a letter that does not go with the one before it, as in `Josй` and `йЧБО`.
const MISFIT: u8 = 6;
/// More bits for a value that starts with a small letter, and for each capital after its start.
const ODD_CASE: u8 = 3;

/// Stands for what comes before a value's first character.
const START: char = '\0';

/// A language that is written in two bytes a character.
struct Language {
    charsets: &'static [&'static str],
    /// The first and last code of the first level, in the first of the charsets.
    first_level: (u16, u16),
    /// Beside the vocabulary of game records: names, and the commonest characters of any text.
    frequent: &'static [&'static str],
    /// The bits of each character of the Basic Multilingual Plane.
    bits: OnceLock<Vec<u8>>,
}

const CHINESE: &str = "\
    、：；！？（）“”「」…·我他你上下个来到以要就可出会对生能而那得于着自之后作里用道行所然家种事成\
    方多经么去法学如都同现当没动面起看定天分还进小部其些主样理心前开但因只从想实者意无力它与长把机\
    民公此已工使情明性知全又关点正业外将两间由问很最重并物应向头文体美相见被利什等产或新己身果加西\
    月话合回特内信表化老给世位次度门任通教立东声提解真论走义各入几口认条平气题活更别打女变神总电数\
    安少才结反受太量再感建做接必场件计管市直德资命山金指克统区保至队形便空决治展科基书非则却界达光\
    放强即难且思完设式色路记南品住告类求据北边死张该交规万取格望觉术领共确传师观清今切院识带争飞风\
    步改收根造言联持组每济亲极快服办议往元英士证近失转夫令准布始存未远台单具字爱击流备兵连调深商算\
    劫吃断提扳粘尖跳挡虎眼官角征压冲靠夹托退立刺杀逃厚薄势妙错败损优劣谱馆选冠军甲乙\
    沈韩冯董萧程袁傅曾彭吕苏卢蒋蔡贾丁魏薛叶余潘杜戴夏钟汪田姜石姚谭廖邹熊陆郝孔崔康毛邱秦史顾侯邵\
    孟龙雷钱汤尹黎易武乔贺赖龚俞朴申洪伟芳娜敏静丽磊洋勇艳杰娟涛超秀霞刚桂兰玉萍红玲华辉鹏斌宇浩凯\
    健俊帆旭宁欣佳婷雪慧志晓春海波峰鑫晨昊睿哲昌廷铁豪雅怡淑惠宗承庭瑞祥嘉振永庆荣梅凤";

const TRADITIONAL: &str = "\
    個來會對於著後裡種經麼學現當沒動還進樣開從實無與長機關點業將兩間問並應頭體見產話給門東聲論義幾\
    認條氣題別變總電數結場計資統區隊決書則卻達強難設記類據邊該規萬覺術領確傳師觀識帶爭飛風聯組極辦\
    議證轉遠臺單愛擊備連調斷擋壓衝夾殺勢錯敗損優譜館選軍馮呂蘇盧蔣賈葉鍾譚鄒陸顧龍錢湯賀賴龔鄧聶偉\
    靜麗傑濤剛蘭紅華輝鵬凱寧曉鐵慶榮鳳勳銘賢翰豐";

const JAPANESE: &str = "\
    「」・ー々（）！？上下左右中大高松本橋渡辺伊斎吉口森池石崎島原岡前後長谷近遠青坂西東南北福三浦内\
    清水鈴安部阿柴酒工横今河野平和久保千葉岩菊地丸杉増菅新沢澤浜市古尾根羽依片結城秀栄策哲治光正夫\
    雄男美子明直樹裕之介也彦幸志俊健次良真由香恵智洋史司義隆雅紀昭博宏信弘誠亮翔里奈花愛子路芝虎力\
    私事時分行見出来思言方自生会者合場所間問題解変化図形勝負打取切死活利効先好悪強弱厚実戦定布終局\
    入最同全体対当意味気必要可能成功失敗考目眼隅辺攻守逃置譜棋王天元十位杯選権予準";

const KOREAN: &str = "\
    고하지로리사어도자나시아인것들그적해있일만부보라제상면게구주과요여내우성동으스소마화거없문되치무\
    비할었했않말모경중니습까같때된러와야위개실학공방생연관물려미르데저두않좋번또더안못잘행점끝막잡살\
    죽패귀변착식맥활포석형태초속흐름유불오한권황송류홍양손배백허남심노곽차구나채천변염추설길표명탁왕\
    준희재철용숙순옥은혜예종광병규근환혁승찬범욱익석섭열빈린율건덕복춘봉기돌목";

static LANGUAGES: [Language; 4] = [
    Language::new(&["GBK"], (0xB0A1, 0xD7F9), &[VOCABULARY[0], CHINESE]),
    Language::new(
        &["Big5"],
        (0xA440, 0xC67E),
        &[VOCABULARY[0], VOCABULARY[1], CHINESE, TRADITIONAL],
    ),
    Language::new(
        &["EUC-JP", "Shift_JIS"],
        (0xB0A1, 0xCFD3),
        &[VOCABULARY[0], VOCABULARY[1], VOCABULARY[2], JAPANESE],
    ),
    Language::new(&["EUC-KR"], (0xB0A1, 0xC8FE), &[VOCABULARY[3], KOREAN]),
];

const FREQUENT_LETTERS: &str = "éèáíóöüäñçãåøłąęśżčřšžěýı\
    оеаинтсрвлкмдпуі αοετινσρκπμςλάέίόη יוהלארתבמשנןםד الميونربتعد านรอกเงมยวสดทลิัี่้";

impl Language {
    const fn new(
        charsets: &'static [&'static str],
        first_level: (u16, u16),
        frequent: &'static [&'static str],
    ) -> Self {
        Self {
            charsets,
            first_level,
            frequent,
            bits: OnceLock::new(),
        }
    }

    fn bits(&self) -> &[u8] {
        self.bits.get_or_init(|| {
            let mut bits = vec![RARE; 0x10000];
            let mut rate = |text: &str, rating| {
                for unit in text.encode_utf16() {
                    bits[usize::from(unit)] = rating;
                }
            };
            let charset = Charset::from_name(self.charsets[0]).expect("it is in the table");
            let (first, last) = self.first_level;
            let is_code = |code: &[u8; 2]| match code[1] {
                0x40..=0x7E => first & 0xFF == 0x40,
                trail => (0xA1..=0xFE).contains(&trail),
            };
            let codes = (first..=last).map(u16::to_be_bytes).filter(is_code);
            rate(
                &charset.decode(&codes.flatten().collect::<Vec<_>>()),
                COMMON,
            );
            // GBK has the traditional characters too, and every charset the wide forms of ASCII.
            if charset == Charset::GBK {
                rate(&[VOCABULARY[1], TRADITIONAL].concat(), COMMON);
            }
            rate(&('！'..='～').collect::<String>(), COMMON);
            rate(&self.frequent.concat(), FREQUENT);
            if charset == Charset::EUC_JP {
                rate(&('ぁ'..='ヶ').collect::<String>(), FREQUENT);
                rate(&('｡'..='ﾟ').collect::<String>(), SIGN);
            }
            bits
        })
    }
}

/// The bits of a reading's text in a charset. Fewer are likelier.
pub(super) fn surprise(reading: &Reading<'_>, charset: Charset) -> usize {
    let is_written_in = |language: &&Language| language.charsets.contains(&charset.name());
    let language = LANGUAGES.iter().find(is_written_in).map(Language::bits);
    let mut sum = 0;
    for text in reading.decoded(charset) {
        for (before, c) in [START].into_iter().chain(text.chars()).zip(text.chars()) {
            let own = match language {
                // One charset's ASCII may be another's second bytes, so it counts too.
                _ if c.is_ascii_punctuation() => SIGN,
                _ if c.is_ascii() => FREQUENT_LETTER,
                _ if c == char::REPLACEMENT_CHARACTER || c.is_control() => DAMAGED,
                Some(bits) => bits.get(c as usize).copied().unwrap_or(RARE),
                // Such a character takes two bytes or more, and was no sure sign of UTF-8.
                None if charset == Charset::UTF_8 => COMMON,
                None => of_one_byte(c, before == START),
            };
            sum += usize::from(own + u8::from(is_misfit(before, c, charset)) * MISFIT);
        }
    }
    sum
}

fn of_one_byte(c: char, is_first: bool) -> u8 {
    let letter = match c.to_lowercase().next() {
        Some(lower) if FREQUENT_LETTERS.contains(lower) => FREQUENT_LETTER,
        _ if c.is_alphabetic() => LETTER,
        _ => return SIGN,
    };
    let is_odd = match is_first {
        true => c.is_lowercase(),
        false => c.is_uppercase(),
    };
    letter + u8::from(is_odd) * ODD_CASE
}

/// Accented letters stand among ASCII ones, and the letters of other scripts among their own.
fn is_misfit(before: char, c: char, charset: Charset) -> bool {
    if before.is_ascii() && c.is_ascii() {
        return false;
    }
    let is_word = before.is_alphabetic() && c.is_alphabetic();
    let is_mixed = before.is_ascii() != c.is_ascii();
    (before.is_lowercase() && c.is_uppercase())
        || match charset.entry().width {
            Width::Latin => !is_mixed,
            _ => is_word && is_mixed,
        }
}
