//! Maraffone: any record is either rejected at a real place or scored to the rules' sums.

use kifu_minilang::maraffone::{Score, generate, parse};

/// Asserts the invariants for any bytes.
pub fn check(data: &[u8]) {
    if let Ok(text) = kifu_minilang::decode(data) {
        check_record(&text);
    }
    // Random bytes seldom reach the referee, so short inputs also shuffle a legal record's words.
    if let Some((seed, swaps)) = data.split_first_chunk()
        && swaps.len() <= 16
    {
        let record = generate(u64::from_le_bytes(*seed), 11);
        assert!(parse(&record).unwrap().score().unwrap().winner().is_some());
        let mut words: Vec<_> = record.split_inclusive([' ', '\n']).collect();
        for &[a, b, c, d] in swaps.as_chunks().0 {
            let [i, j] = [[a, b], [c, d]].map(|n| usize::from(u16::from_be_bytes(n)) % words.len());
            words.swap(i, j);
        }
        check_record(&words.concat());
    }
}

fn check_record(text: &str) {
    let score = parse(text).and_then(|record| {
        let tree = record.tree();
        assert_eq!(
            tree.matches("─ Trick 10\n").count(),
            tree.matches("─ Hands\n").count()
        );
        record.score()
    });
    match score {
        Ok(score) => check_sums(&score),
        Err(error) => {
            assert!((1..=text.split(['\n', '\r']).count() as u64).contains(&error.line()));
            let excerpt = error.excerpt(text).unwrap_or_default().replace('\n', "");
            assert!(!format!("{error}{excerpt}").contains(char::is_control));
        }
    }
}

fn check_sums(score: &Score<'_>) {
    let mut totals = [0; 2];
    for deal in score.deals() {
        let [a, b] = deal.points();
        assert!(matches!(a + b, 11 | 14));
        assert_eq!(deal.trick_winners().count(), 10);
        totals = [totals[0] + a, totals[1] + b];
        assert_eq!(deal.totals(), totals);
    }
    assert_eq!(score.totals(), totals);
    assert!(
        score
            .winner()
            .is_none_or(|pair| totals[pair] > totals[1 - pair])
    );
}
