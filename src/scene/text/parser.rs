//! JSON as people save it: with comments and trailing commas. What is unclear is refused with its line and column.

use std::borrow::Cow;
use std::fmt::Arguments;

use super::line_and_column;
use crate::scene::value::shorten;
use crate::scene::{Error, Result, Value, limits, number};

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

    /// Moves past the bytes that `accept` takes, which must be all or none of those beyond ASCII.
    fn take_while(&mut self, accept: impl Fn(u8) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.bytes().position(|byte| !accept(byte)).unwrap_or(rest.len());
        self.at += length;
        rest.get(..length).unwrap_or_default()
    }

    /// Moves to the end of the line.
    pub fn line(&mut self) -> &'a str {
        self.take_while(|byte| byte != b'\n' && byte != b'\r')
    }

    #[cold]
    #[inline(never)]
    fn error(&self, at: usize, cause: Arguments) -> Error {
        Error::new("", format_args!("{}: {cause}", line_and_column(self.text, at)))
    }

    #[cold]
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
        self.error(self.at, format_args!("expected {expected}, but found {found} (U+{:04X}){hint}", found as u32))
    }

    /// Skips blanks and comments, and returns the byte after them, or zero at the end.
    #[inline(never)]
    pub fn peek(&mut self) -> Result<u8> {
        loop {
            match self.text.as_bytes().get(self.at..).unwrap_or_default() {
                [] => return Ok(0),
                [b' ' | b'\t'..=b'\r', ..] => self.at += 1,
                // A Markdown fence comes along when a scene is copied from a chat or a page.
                [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => _ = self.line(),
                [b'/', b'*', comment @ ..] => match comment.windows(2).position(|pair| pair == b"*/") {
                    Some(length) => self.at += length + 4,
                    None => return Err(self.error(self.at, format_args!("this comment is never closed with */"))),
                },
                &[byte @ ..0x80, ..] => return Ok(byte),
                &[byte, ..] => match self.rest().chars().next() {
                    Some(blank) if blank.is_whitespace() || matches!(blank, '\u{feff}' | '\u{200b}') => {
                        self.at += blank.len_utf8();
                    }
                    _ => return Ok(byte),
                },
            }
        }
    }

    /// Refuses anything more.
    pub fn end(&mut self) -> Result<()> {
        self.peek()?;
        if self.at < self.text.len() { Err(self.unexpected("nothing after the scene's last }")) } else { Ok(()) }
    }

    /// Goes through the list or object that opens here, calling `entry` at the start of each entry.
    pub fn entries(&mut self, entry: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let (close, expected) = if self.peek()? == b'[' { (b']', "a comma or ]") } else { (b'}', "a comma or }") };
        if self.depth == limits::NESTING {
            return Err(self.error(self.at, format_args!("nested more than {} deep", limits::NESTING)));
        }
        self.depth += 1;
        self.at += 1;
        while self.peek()? != close {
            entry(self)?;
            match self.peek()? {
                b',' => self.at += 1,
                byte if byte == close => {}
                _ => return Err(self.unexpected(expected)),
            }
        }
        self.depth -= 1;
        self.at += 1;
        Ok(())
    }

    /// A member's key and the colon after it.
    #[inline(never)]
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

    fn string(&mut self) -> Result<Cow<'a, str>> {
        let start = self.at;
        self.at += 1;
        let plain = |byte| !matches!(byte, b'"' | b'\\' | b'\n' | b'\r');
        let mut text = Cow::Borrowed(self.take_while(plain));
        loop {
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
            text.to_mut().push_str(self.take_while(plain));
        }
    }

    /// The code unit of a `\uXXXX` that starts here.
    fn code_unit(&self) -> Option<u32> {
        let digits = self.rest().strip_prefix("\\u")?.get(..4)?;
        digits.chars().try_fold(0, |unit, digit| Some(unit << 4 | digit.to_digit(16)?))
    }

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

    /// A number, `true`, `false` or `null`. A number that is only being skipped is not converted.
    fn word(&mut self, keep: bool) -> Result<Value> {
        let start = self.at;
        let word = self.take_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'-' | b'.' | b'_'));
        match word {
            "" => Err(self.unexpected("a value")),
            "null" => Ok(Value::Null),
            "true" | "false" => Ok(Value::Bool(word == "true")),
            _ if !keep && word.ends_with(|last: char| last.is_ascii_digit()) => Ok(Value::Null),
            _ => number::parse(word).map(Value::Number).ok_or_else(|| {
                let word = shorten(word);
                self.error(start, format_args!("{word} is not a number, true, false or null; text needs double quotes"))
            }),
        }
    }

    /// The value that starts here. Unless `keep`, it is skipped, and nothing is allocated.
    pub fn value(&mut self, keep: bool) -> Result<Value> {
        let first = self.peek()?;
        if keep {
            let Some(budget) = self.budget.checked_sub(1) else {
                return Err(self.error(self.at, format_args!("more than {} values in one object", limits::VALUES)));
            };
            self.budget = budget;
        }
        match first {
            b'[' => {
                let mut items = Vec::new();
                self.entries(&mut |parser| parser.value(keep).map(|item| items.extend(keep.then_some(item))))?;
                Ok(Value::List(items))
            }
            b'{' => {
                let mut members = Vec::new();
                self.entries(&mut |parser| {
                    let (key, value) = (parser.key()?, parser.value(keep)?);
                    members.extend(keep.then(|| (key.into_owned().into(), value)));
                    Ok(())
                })?;
                Ok(Value::Object(members))
            }
            b'"' => self.string().map(|text| if keep { Value::Text(text.into_owned()) } else { Value::Null }),
            _ => self.word(keep),
        }
    }
}
