//! Splits PGN and typed move lists into tokens, a line at a time.

use std::cmp::Ordering;

use super::error::excerpt;
use super::reader::take_line;
use super::replay::TELLING_MOVES;
use super::token::{Token, is_lettered, is_move, is_word, resembles_move};
use super::{Ending, MAX_MOVES};
use crate::games::plain;

/// The ways to write a pass, the longest first.
pub(super) const PASSES: [&str; 4] = ["pass", "pa", "ps", "--"];

const SEMICOLONS: [char; 2] = [';', '；'];

/// A longer line or word is taken in parts, so that a limit is met before all of it is copied.
const LINE_TOKENS: usize = 4096;
const WORD_BYTES: usize = 64 << 10;
/// How many tokens back a mark looks to learn what it means.
const NEARBY: usize = 16;

/// Takes the tokens up to the end of a line, or to a tag or a result, which end one too.
pub(super) fn next_line<'a>(rest: &mut &'a str) -> Vec<Token<'a>> {
    let (mut line, mut separated) = (Vec::new(), false);
    *rest = rest.trim_start();
    *rest = strip_bullet(rest);
    while line.len() < LINE_TOKENS {
        *rest = rest.trim_start_matches(is_gap);
        match rest.chars().next() {
            None | Some('\n' | '\r') => break,
            Some('[') => match tag_name(rest) {
                Some(_) if !line.is_empty() => break,
                Some((name, quoted)) => return vec![tag(name, quoted, rest)],
                None => line.push(aside(rest)),
            },
            Some('{') => line.push(comment(rest)),
            Some(mark @ (';' | '；' | '#' | '%')) => {
                *rest = &rest[mark.len_utf8()..];
                if SEMICOLONS.contains(&mark) && separates_moves(&line, separated, rest) {
                    separated = true;
                } else {
                    line.push(Token::Comment(take_to_line_end(rest)));
                }
            }
            Some('/') if rest.starts_with("//") => {
                line.push(Token::Comment(take_to_line_end(rest)))
            }
            Some(bracket @ ('(' | ')')) => {
                line.push(if bracket == '(' {
                    Token::Open
                } else {
                    Token::Close
                });
                *rest = &rest[1..];
            }
            Some(_) => word(rest, &mut line),
        }
        if let Some(Token::Result(_)) = line.last() {
            break;
        }
    }
    line
}

fn is_gap(c: char) -> bool {
    let space = c.is_whitespace() && !matches!(c, '\n' | '\r');
    space
        || matches!(
            c,
            ',' | '|' | '"' | '`' | '，' | '、' | '\u{feff}' | '\u{200b}' | '\0' | '\u{1a}'
        )
}

fn ends_word(c: char) -> bool {
    is_gap(c) || matches!(c, '\n' | '\r' | '(' | ')' | '{' | '[') || SEMICOLONS.contains(&c)
}

fn strip_bullet(line: &str) -> &str {
    match line.strip_prefix(['*', '-', '•', '>']) {
        Some(after) if after.starts_with(' ') && after[1..].starts_with(char::is_alphanumeric) => {
            after
        }
        _ => line,
    }
}

fn take_to_line_end<'a>(rest: &mut &'a str) -> &'a str {
    let whole = *rest;
    let line = take_line(rest);
    *rest = &whole[line.len()..];
    line
}

/// Whether the semicolon before `rest` is one of `h8; i9; j10`, and begins no comment. It takes
/// less to think so once an earlier one has `separated` moves on the line.
fn separates_moves(line: &[Token], separated: bool, rest: &str) -> bool {
    let Some(last_move) = line.iter().rev().take(NEARBY).find(|token| is_move(token)) else {
        return false;
    };
    let end = rest.find(|c| matches!(c, '\n' | '\r') || SEMICOLONS.contains(&c));
    let (mut stretch, after) = rest.split_at(end.unwrap_or(rest.len()));
    let (mut ahead, mut depth) = (next_line(&mut stretch), 0);
    ahead.retain(|token| {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        depth <= 0
    });
    let is_play = |token: &Token| match token {
        Token::Numeric(word) => !is_lettered(last_move) || score(word).is_some(),
        Token::Prose(word) => resembles_move(word),
        token => matches!(token, Token::Move(_) | Token::Result(_)),
    };
    let is_talk = |token: &Token| is_word(token) && !is_play(token);
    let count = |kind: &dyn Fn(&Token) -> bool| ahead.iter().filter(|it| kind(it)).count();
    match ahead.iter().find(|token| is_play(token) || is_talk(token)) {
        Some(first) if is_play(first) => separated || count(&is_play) > count(&is_talk),
        Some(_) => separated && after.starts_with(SEMICOLONS),
        None => after.starts_with(SEMICOLONS),
    }
}

/// The name in `[Name "value"]`, and all that follows the first quote.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text[1..].trim_start_matches(' ');
    let after_name = inside.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let name = &inside[..inside.len() - after_name.len()];
    let quoted = after_name
        .trim_start_matches([' ', '\t'])
        .strip_prefix(['"', '“'])?;
    Some((name, quoted)).filter(|_| !name.is_empty())
}

/// Square brackets that hold no tag are a comment, if they close on their line.
fn aside<'a>(rest: &mut &'a str) -> Token<'a> {
    let inside = &rest[1..];
    let end = inside
        .find(['[', ']', '\n', '\r'])
        .filter(|&end| inside[end..].starts_with(']'));
    *rest = &inside[end.map_or(0, |end| end + 1)..];
    end.map_or(Token::Prose("[".into()), |end| {
        Token::Comment(&inside[..end])
    })
}

/// A quote that its writer forgot to escape stays part of the value.
fn tag<'a>(name: &'a str, quoted: &'a str, rest: &mut &'a str) -> Token<'a> {
    let mut value = String::new();
    let mut chars = quoted.chars();
    while let Some(c) = chars.next().filter(|c| !matches!(c, '\n' | '\r')) {
        let after = chars.as_str();
        if c == '\\' && after.starts_with(['\\', '"', '”']) {
            value.extend(chars.next());
        } else if matches!(c, '"' | '”')
            && let Some(after) = after.trim_start_matches(' ').strip_prefix(']')
        {
            *rest = after;
            return Token::Tag(name, value);
        } else {
            value.push(c);
        }
    }
    Token::BrokenTag(take_to_line_end(rest))
}

/// A comment that is never closed ends at the next game, so that it cannot swallow it.
fn comment<'a>(rest: &mut &'a str) -> Token<'a> {
    let text = *rest;
    let next_game =
        |at: usize| text[at..].starts_with("[Event \"") && text[..at].ends_with(['\n', '\r']);
    let mut ends = text.match_indices(['}', '[']);
    match ends.find(|&(at, bracket)| bracket == "}" || next_game(at)) {
        Some((at, "}")) => {
            *rest = &text[at + 1..];
            Token::Comment(&text[1..at])
        }
        end => {
            *rest = &text[end.map_or(text.len(), |(at, _)| at)..];
            Token::UnclosedComment
        }
    }
}

fn word<'a>(rest: &mut &'a str, line: &mut Vec<Token<'a>>) {
    if let Some(number) = move_number(rest, line) {
        return line.extend(number.map(Token::Number));
    }
    let most = rest.floor_char_boundary(WORD_BYTES);
    let (word, after) = rest.split_at(rest[..most].find(ends_word).unwrap_or(most));
    *rest = after;
    let plain = plain(word);
    let bare = plain.trim_end_matches(['!', '?', '+', '#', '.', '…']);
    let is_label = |label: &str| bare.trim_end_matches(':') == label;
    if bare.is_empty() || bare.starts_with(['$', '+']) || is_label("moves") || is_label("result") {
        return;
    }
    if let Some(result) = result(bare) {
        line.push(Token::Result(result));
    } else if is_numeric(bare) {
        line.push(Token::Numeric(bare.to_owned()));
    } else {
        let (moves, unread) = leading_moves(bare);
        // A slip in a long transcript is refused at its own turn.
        if unread.is_empty() || moves.len() >= TELLING_MOVES {
            line.extend(moves.into_iter().map(Token::Move));
            line.extend((!unread.is_empty()).then(|| Token::Prose(excerpt(unread))));
        } else {
            line.push(Token::Prose(excerpt(word)));
        }
    }
}

/// Takes a move number, which is `None` if it only resumes a move that has been numbered.
fn move_number(rest: &mut &str, line: &[Token]) -> Option<Option<u32>> {
    let digits = rest.bytes().take(5).take_while(u8::is_ascii_digit).count();
    let (number, after) = rest.split_at(digits);
    let number = number.parse().ok()?;
    // `5)` also ends a variation, but that has a move number of the other kind before it.
    let bracket = || {
        !line
            .iter()
            .rev()
            .take(NEARBY)
            .any(|token| *token == Token::Open)
    };
    let mark = after
        .chars()
        .next()
        .filter(|&c| matches!(c, '.' | ':' | '、') || c == ')' && bracket())?;
    let after = &after[mark.len_utf8()..];
    let after_digits = after.trim_start_matches(|c: char| c.is_ascii_digit());
    let date_or_time = after_digits.len() < after.len()
        && (mark == ':' || digits > 3 || after_digits.starts_with('.'));
    if date_or_time {
        return None;
    }
    *rest = after.trim_start_matches('.');
    Some((rest.len() == after.len()).then_some(number))
}

/// A PGN result, which is `None` for a game that is not over. In every game `1-0` is X's win.
pub(super) fn result(word: &str) -> Option<Option<Ending>> {
    let lead = match word {
        "*" => return Some(None),
        "1-0" => Ordering::Greater,
        "0-1" => Ordering::Less,
        "1/2-1/2" | "½-½" | "1/2" => Ordering::Equal,
        _ => return None,
    };
    Some(Some(Ending::from_lead(lead)))
}

/// A disc count such as `34-30`, Black's first.
pub(super) fn score(word: &str) -> Option<Ending> {
    let (black, white) = word.split_once(['-', ':'])?;
    let (black, white): (u8, u8) = (black.trim().parse().ok()?, white.trim().parse().ok()?);
    ((black, white) != (0, 0)).then(|| Ending::from_lead(black.cmp(&white)))
}

/// The signs that join the points of one Morris turn.
pub(super) const JOINERS: [char; 2] = ['-', 'x'];

fn is_numeric(word: &str) -> bool {
    let points = word.strip_prefix('x').unwrap_or(word);
    let is_number =
        |part: &str| matches!(part.len(), 1..=3) && part.bytes().all(|b| b.is_ascii_digit());
    points.split(JOINERS).all(is_number)
}

/// The moves that a [`plain`] word begins with, run together as in `f5d6c3`, and the rest of it.
fn leading_moves(word: &str) -> (Vec<String>, &str) {
    let mut rest = word;
    let mut moves: Vec<String> = Vec::new();
    // A row of dashes is a rule across the page, and no row of passes.
    while moves.len() <= MAX_MOVES && !word.starts_with("---") {
        if let Some(after) = PASSES.iter().find_map(|pass| rest.strip_prefix(pass)) {
            moves.push("pass".into());
            rest = after;
        } else if let Some((point, after)) = split_point(rest) {
            match moves.last_mut() {
                Some(turn) if point.starts_with(JOINERS) => *turn += point,
                _ => moves.push(point.into()),
            }
            rest = after;
        } else {
            break;
        }
    }
    (moves, rest)
}

/// Splits after a point's name and any joiner before it.
fn split_point(text: &str) -> Option<(&str, &str)> {
    let point = text.strip_prefix(JOINERS).unwrap_or(text);
    let row = point.strip_prefix(|c: char| c.is_ascii_lowercase())?;
    let after = row.trim_start_matches(|c: char| c.is_ascii_digit());
    matches!(row.len() - after.len(), 1 | 2).then(|| text.split_at(text.len() - after.len()))
}
