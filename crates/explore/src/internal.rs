//! What the fuzz target needs of this crate, and its users do not.

use kifu::Document;
use kifu_go::Pattern;

use crate::query::Query;
use crate::query::document::document;
use crate::refusal::Refusal;

/// What the server makes of the query in an address.
#[derive(Debug)]
pub struct ReadQuery {
    /// The position's parameters, as the page would be given them.
    pub address: String,
    /// The position as it is drawn.
    pub game: Document,
    /// What is searched for.
    pub pattern: Pattern,
}

/// The error is the message that the page would show.
pub fn read_query(text: &str) -> Result<ReadQuery, String> {
    let read = || {
        let query = Query::parse(text)?;
        Ok::<_, Refusal>(ReadQuery {
            address: serde_urlencoded::to_string(query.position.address())?,
            game: document(&query.position)?,
            pattern: query.flags()?.pattern()?,
        })
    };
    read().map_err(|refusal| refusal.message)
}
