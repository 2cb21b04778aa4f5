//! The argument that puts games in order.

use kifu_db::Order;

#[derive(Debug, clap::Args)]
pub(crate) struct SortArgs {
    /// Sort by fields of `kifu list`, such as date; a - in front sorts downwards, as in -moves,date
    ///
    /// Ranks go by strength. Games that lack the value come last, and equal games keep their order.
    /// --limit then takes the first of the sorted games.
    #[arg(long, value_name = "FIELDS", allow_hyphen_values = true)]
    sort: Vec<Order>,
}

impl SortArgs {
    pub(crate) fn order(self) -> Order {
        self.sort.into_iter().fold(Order::default(), Order::then)
    }
}
