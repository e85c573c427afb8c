//! JSON as people save it: with comments and trailing commas. What is unclear is refused with its line and column.

use std::borrow::Cow;
use std::fmt::Arguments;

use crate::scene::value::shorten;
use crate::scene::{Error, Packed, Result, Value, limits, number};

/// `line 3, column 14`, counting characters from 1, with any of the three usual line endings.
pub(super) fn line_and_column(text: &str, offset: usize) -> String {
    let (mut line, mut column, mut last) = (1_usize, 1_usize, ' ');
    for character in text.get(..offset).unwrap_or(text).chars() {
        match (last, character) {
            ('\r', '\n') | (_, '\u{feff}') => {}
            (_, '\r' | '\n') => (line, column) = (line + 1, 1),
            _ => column += 1,
        }
        last = character;
    }
    format!("line {line}, column {column}")
}

/// A list or an object that is being gone through.
pub(super) struct Entries {
    close: u8,
    /// How many entries have begun.
    pub count: usize,
}

/// A place in a text, from which values are read or skipped.
pub(super) struct Parser<'a> {
    text: &'a str,
    /// The offset of the next byte.
    pub at: usize,
    depth: usize,
    /// How many more values may be kept.
    budget: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at, depth: 0, budget: limits::VALUES }
    }

    fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    /// Moves up to the first character that `ends`, and returns what it passed.
    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'a str {
        let taken = self.rest().split(ends).next().unwrap_or_default();
        self.at += taken.len();
        taken
    }

    /// Moves to the end of the line.
    pub fn line(&mut self) -> &'a str {
        self.take_until(|character| matches!(character, '\n' | '\r'))
    }

    fn error(&self, at: usize, cause: Arguments) -> Error {
        Error::new("", format_args!("{}: {cause}", line_and_column(self.text, at)))
    }

    fn unexpected(&self, expected: &str) -> Error {
        let Some(found) = self.rest().chars().next() else {
            return self.error(self.at, format_args!("the text ends too soon, as if cut short; expected {expected}"));
        };
        let hint = match found {
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                "; use straight double quotes (\") in place of curly quotes"
            }
            '\'' => "; use double quotes (\") in place of single quotes",
            '−' | '–' | '—' => "; use the keyboard's hyphen (-) as a minus sign",
            _ => "",
        };
        self.error(self.at, format_args!("expected {expected}, but found {found} (U+{:04X}){hint}", found as u64))
    }

    /// Skips blanks and comments, and returns the byte after them, or zero at the end.
    pub fn peek(&mut self) -> Result<u8> {
        loop {
            self.take_until(|character| !character.is_whitespace() && !matches!(character, '\u{feff}' | '\u{200b}'));
            let rest = self.rest();
            // A Markdown fence comes along when a scene is copied from a chat or a page.
            if rest.starts_with("//") || rest.starts_with("```") {
                self.line();
            } else if let Some(comment) = rest.strip_prefix("/*") {
                let unclosed = || self.error(self.at, format_args!("this comment is never closed with */"));
                self.at += comment.find("*/").ok_or_else(unclosed)? + "/**/".len();
            } else {
                return Ok(rest.bytes().next().unwrap_or(0));
            }
        }
    }

    /// Refuses anything more.
    pub fn end(&mut self) -> Result<()> {
        self.peek()?;
        if self.at < self.text.len() { Err(self.unexpected("nothing after the scene's last }")) } else { Ok(()) }
    }

    /// Moves into the list or object that opens here.
    pub fn enter(&mut self) -> Result<Entries> {
        let close = if self.peek()? == b'[' { b']' } else { b'}' };
        if self.depth == limits::NESTING {
            return Err(self.error(self.at, format_args!("nested more than {} deep", limits::NESTING)));
        }
        self.depth += 1;
        self.at += 1;
        Ok(Entries { close, count: 0 })
    }

    /// Moves to the start of the next entry. If there is none, moves out and returns `false`.
    pub fn next(&mut self, entries: &mut Entries) -> Result<bool> {
        let mut byte = self.peek()?;
        if entries.count > 0 && byte != entries.close {
            if byte != b',' {
                return Err(self.unexpected(if entries.close == b']' { "a comma or ]" } else { "a comma or }" }));
            }
            self.at += 1;
            byte = self.peek()?;
        }
        if byte == entries.close {
            self.depth -= 1;
            self.at += 1;
            return Ok(false);
        }
        entries.count += 1;
        Ok(true)
    }

    /// Moves past a member's key and its colon.
    pub fn key(&mut self) -> Result<Cow<'a, str>> {
        if self.peek()? != b'"' {
            let digit = self.rest().starts_with(|first: char| first.is_ascii_digit());
            return Err(self.unexpected(if digit {
                "a key in double quotes (a number takes a decimal point and no comma)"
            } else {
                "a key in double quotes"
            }));
        }
        let key = self.string()?;
        if self.peek()? != b':' {
            return Err(self.unexpected("a colon"));
        }
        self.at += 1;
        Ok(key)
    }

    /// Reads the value that starts here.
    pub fn value(&mut self) -> Result<Value> {
        let first = self.peek()?;
        let too_many = || self.error(self.at, format_args!("more than {} values in one object", limits::VALUES));
        self.budget = self.budget.checked_sub(1).ok_or_else(too_many)?;
        Ok(match first {
            b'[' => {
                let (mut entries, mut items) = (self.enter()?, Vec::new());
                while self.next(&mut entries)? {
                    items.push(self.value()?);
                }
                Value::List(items)
            }
            b'{' => {
                let (mut entries, mut members) = (self.enter()?, Vec::new());
                while self.next(&mut entries)? {
                    let key = self.key()?;
                    let packed = Packed::KEYS.contains(&&*key).then(|| self.packed()).flatten();
                    members.push((key.into_owned().into(), packed.map_or_else(|| self.value(), Ok)?));
                }
                Value::Object(members)
            }
            b'"' => Value::Text(self.string()?.into()),
            _ => {
                let word = self.word();
                self.literal(word)?
            }
        })
    }

    /// Reads the value that starts here if it is a long list of numbers, or of rows of one length. Otherwise it stays put.
    fn packed(&mut self) -> Option<Value> {
        let (mut ahead, mut numbers, mut width) = (Self { ..*self }, Vec::new(), None);
        let most = self.budget * Packed::NUMBERS_PER_VALUE;
        let take = |ahead: &mut Self, numbers: &mut Vec<f64>| {
            numbers.push(number::parse(ahead.word())?);
            (numbers.len() < most).then_some(())
        };
        ahead.peek().ok().filter(|&first| first == b'[')?;
        let mut entries = ahead.enter().ok()?;
        while ahead.next(&mut entries).ok()? {
            let mut length = 0;
            if ahead.rest().starts_with('[') {
                let mut row = ahead.enter().ok()?;
                while ahead.next(&mut row).ok()? {
                    take(&mut ahead, &mut numbers)?;
                }
                length = Some(row.count).filter(|&count| count > 0)?;
            } else {
                take(&mut ahead, &mut numbers)?;
            }
            (*width.get_or_insert(length) == length).then_some(())?;
        }
        (numbers.len() > Packed::LONG).then(|| {
            (self.at, self.budget) = (ahead.at, self.budget - numbers.len() / Packed::NUMBERS_PER_VALUE);
            Value::Packed(Packed::rows(numbers, width.unwrap_or(0)))
        })
    }

    /// Moves past the value that starts here. What looks like a number is checked only when it is read.
    pub fn skip(&mut self) -> Result<()> {
        match self.peek()? {
            opening @ (b'[' | b'{') => {
                let mut entries = self.enter()?;
                while self.next(&mut entries)? {
                    if opening == b'{' {
                        self.key()?;
                    }
                    self.skip()?;
                }
                Ok(())
            }
            b'"' => self.string().map(drop),
            _ => match self.word() {
                word if word.ends_with(|last: char| last.is_ascii_digit()) => Ok(()),
                word => self.literal(word).map(drop),
            },
        }
    }

    fn word(&mut self) -> &'a str {
        self.take_until(|character| !character.is_ascii_alphanumeric() && !matches!(character, '+' | '-' | '.' | '_'))
    }

    /// The number, `true`, `false` or `null` that the word just passed spells.
    fn literal(&self, word: &str) -> Result<Value> {
        match word {
            "" => Err(self.unexpected("a value")),
            "null" => Ok(Value::Null),
            "true" | "false" => Ok(Value::Bool(word == "true")),
            _ => number::parse(word).map(Value::Number).ok_or_else(|| {
                let cause =
                    format_args!("{} is not a number, true, false or null; text needs double quotes", shorten(word));
                self.error(self.at - word.len(), cause)
            }),
        }
    }

    /// Reads the string that starts here.
    fn string(&mut self) -> Result<Cow<'a, str>> {
        debug_assert!(self.rest().starts_with('"'));
        let (start, mut text) = (self.at, Cow::from(""));
        self.at += 1;
        loop {
            text += self.take_until(|character| matches!(character, '"' | '\\' | '\n' | '\r'));
            match self.rest().as_bytes() {
                [b'"', ..] => {
                    self.at += 1;
                    return Ok(text);
                }
                [b'\\', _, ..] => text.to_mut().push(self.escape()?),
                [] | [b'\\'] => return Err(self.unexpected("a closing quote")),
                _ => {
                    let cause = format_args!("this string is not closed on its line with a straight quote (\")");
                    return Err(self.error(start, cause));
                }
            }
        }
    }

    /// The code unit of a `\uXXXX` that starts here.
    fn code_unit(&self) -> Option<u32> {
        let digits = self.rest().strip_prefix("\\u")?.get(..4)?;
        digits.chars().try_fold(0, |unit, digit| Some(unit << 4 | digit.to_digit(16)?))
    }

    /// Reads the escape that starts here. Two surrogates carry ten bits each of a code point's distance from U+10000.
    fn escape(&mut self) -> Result<char> {
        if let Some(mut code) = self.code_unit() {
            self.at += 6;
            if let (0xd800..0xdc00, Some(low @ 0xdc00..0xe000)) = (code, self.code_unit()) {
                self.at += 6;
                code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
            }
            return Ok(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        let letter = self.rest().as_bytes().get(1);
        let Some(index) = b"\"\\/bfnrt".iter().position(|known| Some(known) == letter) else {
            return Err(self.error(self.at, format_args!("this is not an escape; write a backslash as \\\\")));
        };
        self.at += 2;
        Ok(b"\"\\/\x08\x0c\n\r\t"[index].into())
    }
}
