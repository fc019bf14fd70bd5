//! Two versions of a stage in columns, with their differences marked as `diff -y` marks them.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::normalize::{Line, Parts, letters};

const DEFAULT_WIDTH: usize = 160;
const NARROWEST_COLUMN: usize = 8;
const DIFF_TIME: Duration = Duration::from_secs(2);

pub struct View {
    column: usize,
    has_colour: bool,
    text: String,
}

pub fn agree(ours: &Parts, theirs: &Parts) -> bool {
    letters(&plain(ours)) == letters(&plain(theirs))
}

pub fn plain(parts: &Parts) -> String {
    let mut text = String::new();
    for (title, lines) in parts {
        text.extend((!title.is_empty()).then(|| format!("{title}:\n")));
        text.extend(lines.iter().flat_map(|line| [&line.text, "\n"]));
    }
    text
}

fn terminal_width() -> Option<usize> {
    let mut size = libc::winsize { ws_row: 0, ws_col: 0, ws_xpixel: 0, ws_ypixel: 0 };
    // SAFETY: the request writes one `winsize`, or nothing.
    unsafe { libc::ioctl(libc::STDOUT_FILENO, libc::TIOCGWINSZ, &mut size) };
    let exported = || std::env::var("COLUMNS").ok()?.parse::<u16>().ok();
    Some(size.ws_col).filter(|&columns| columns > 0).or_else(exported).map(usize::from)
}

impl View {
    pub fn render(ours: &Parts, theirs: &Parts, width: Option<usize>) -> String {
        let width = width.or_else(terminal_width).unwrap_or(DEFAULT_WIDTH);
        let column = (width.saturating_sub(3) / 2).max(NARROWEST_COLUMN);
        let has_colour = io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let mut view = View { column, has_colour, text: String::new() };
        view.row("mlc", ' ', "ocamlopt");
        let all_agree = agree(ours, theirs);
        for title in ours.keys().chain(theirs.keys().filter(|&title| !ours.contains_key(title))) {
            let heading = if title.is_empty() { String::new() } else { format!("-- {title} ") };
            view.text += &format!("{heading:-<0$}\n", 2 * column + 3);
            let [left, right] =
                [ours, theirs].map(|it| it.get(title).map_or(&[][..], Vec::as_slice));
            view.part(left, right, all_agree);
        }
        view.text
    }

    /// Where all agrees but for white space, lines that are broken differently get no mark.
    fn part(&mut self, ours: &[Line], theirs: &[Line], all_agree: bool) {
        let [left, right] =
            [ours, theirs].map(|it| it.iter().map(|line| &line.key).collect::<Vec<_>>());
        let deadline = Some(Instant::now() + DIFF_TIME);
        for change in capture_diff_slices_deadline(Algorithm::Myers, &left, &right, deadline) {
            let (tag, left, right) = change.as_tag_tuple();
            let (left, right) = (&ours[left], &theirs[right]);
            for index in 0..left.len().max(right.len()) {
                let [left, right] = [left, right].map(|it| it.get(index).map(|line| &*line.text));
                let mark = match (left, right) {
                    _ if all_agree => ' ',
                    (Some(a), Some(b)) if tag == DiffTag::Equal && letters(a) == letters(b) => ' ',
                    (Some(_), Some(_)) => '|',
                    (Some(_), None) => '<',
                    (None, _) => '>',
                };
                self.row(left.unwrap_or_default(), mark, right.unwrap_or_default());
            }
        }
    }

    /// A line that is too long goes on below.
    fn row(&mut self, left: &str, mark: char, right: &str) {
        let column = self.column;
        let [left, right] = [left, right].map(|text| wrapped(text, column));
        let [green, red, plain] = match self.has_colour && mark != ' ' {
            true => ["\x1b[32m", "\x1b[31m", "\x1b[0m"],
            false => [""; 3],
        };
        for index in 0..left.len().max(right.len()) {
            let [left, right] = [&left, &right].map(|it| it.get(index).map_or("", String::as_str));
            let row = format!("{green}{left:column$}{plain} {mark} {red}{right}{plain}");
            self.text.extend([row.trim_end(), "\n"]);
        }
    }
}

/// Breaks at a blank where the second half of the column has one.
fn wrapped(text: &str, column: usize) -> Vec<String> {
    let letters: Vec<char> = text.replace('\t', " ").chars().collect();
    let (mut rows, mut rest) = (Vec::new(), &letters[..]);
    let mut margin = 0;
    while !rest.is_empty() {
        let room = column - margin;
        let blank = rest.get(..=room).and_then(|row| row.iter().rposition(|&it| it == ' '));
        let end = blank.filter(|&end| end > room / 2).unwrap_or(room.min(rest.len()));
        rows.push(" ".repeat(margin) + &String::from_iter(&rest[..end]));
        rest = &rest[end..];
        margin = column / 4;
    }
    rows
}
