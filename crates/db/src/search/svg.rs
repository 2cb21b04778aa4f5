//! Draws a search as SVG: the diagram above the table. It holds no text from any game.

use std::fmt::{self, Formatter};

use kifu::Color;
use kifu_go::internal::{FADED, INK, PAPER};

use super::Search;
use super::table::{HEADINGS, Row, Table};

const PADDING: i32 = 16;
const LINE: i32 = 25;
const TABLE_WIDTH: i32 = 528;
/// From the table's left: where a row's name starts, its bar starts, and each of its cells ends.
const NAME: i32 = 30;
const BAR: i32 = 132;
const CELL_ENDS: [i32; HEADINGS.len()] = [252, 312, 380, 446, TABLE_WIDTH];
const BAR_COLOR: &str = "#eed9ab";

struct Svg<'a>(&'a Table);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Table {
            diagram,
            totals,
            rows,
            ..
        } = self.0;
        let (diagram_width, diagram_height) = diagram.svg_size();
        let width = diagram_width.max(TABLE_WIDTH) + 2 * PADDING;
        let lines = rows.len() as i32 + i32::from(!rows.is_empty());
        let caption = PADDING + diagram_height + LINE;
        let headings = caption + LINE + 4;
        let height = headings + (lines - 1) * LINE + PADDING;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="13" fill="{INK}">
<title>{totals}</title>
<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>
<g transform="translate({} {PADDING})">
{}</g>
<text x="{}" y="{caption}" font-size="15" text-anchor="middle">{totals}</text>"#,
            (width - diagram_width) / 2,
            diagram.svg(),
            width / 2,
        )?;
        let most = rows.iter().map(|row| row.hits).max().unwrap_or(0);
        for line in 0..lines {
            let (x, y) = ((width - TABLE_WIDTH) / 2, headings + line * LINE);
            write!(f, r#"<g transform="translate({x} {y})""#)?;
            match usize::try_from(line - 1) {
                Ok(index) => write_row(&rows[index], most, f)?,
                Err(_) => {
                    write!(f, r#" fill="{FADED}">"#)?;
                    write_cells("Next move", HEADINGS, f)?;
                    write!(f, r#"<path stroke="{FADED}" d="M0 6.5h{TABLE_WIDTH}"/>"#)?;
                }
            }
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}

fn write_row(row: &Row, most_hits: u64, f: &mut Formatter<'_>) -> fmt::Result {
    match row.played {
        None => write!(f, r#" fill="{FADED}">"#)?,
        Some((letter, player)) => {
            let (stone, text) = match player {
                Color::Black => (INK, "#fff"),
                Color::White => ("#fff", INK),
            };
            write!(
                f,
                r#"><circle cx="11" cy="-4.5" r="10" fill="{stone}" stroke="{FADED}" stroke-width=".8"/><text x="11" text-anchor="middle" fill="{text}">{letter}</text>"#
            )?;
        }
    }
    let room = f64::from(CELL_ENDS[0] + 4 - BAR);
    let length = room * row.hits as f64 / most_hits as f64;
    write!(
        f,
        r#"<rect x="{BAR}" y="-13" width="{length:.1}" height="17" rx="2" fill="{BAR_COLOR}"/>"#
    )?;
    write_cells(&row.name, row.cells.each_ref().map(String::as_str), f)
}

fn write_cells(name: &str, cells: [&str; 5], f: &mut Formatter<'_>) -> fmt::Result {
    write!(f, r#"<text x="{NAME}">{name}</text>"#)?;
    for (cell, x) in cells.into_iter().zip(CELL_ENDS) {
        if !cell.is_empty() {
            write!(f, r#"<text x="{x}" text-anchor="end">{cell}</text>"#)?;
        }
    }
    Ok(())
}

impl Search {
    /// The diagram and the table, as an SVG image that can stand inline in HTML.
    pub fn to_svg(&self) -> String {
        Svg(&Table::new(self)).to_string()
    }
}
