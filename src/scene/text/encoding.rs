//! A file's bytes to text.

use std::borrow::Cow;

use super::line_and_column;
use crate::scene::{Result, limits, refuse};

/// Refuses scene text of this many bytes, if that is too many.
pub(crate) fn check_size(bytes: usize) -> Result<()> {
    if bytes > limits::TEXT_BYTES {
        refuse!("", "the scene's text is {bytes} bytes, more than the limit of {} MB", limits::TEXT_BYTES >> 20);
    }
    Ok(())
}

/// Decodes UTF-8, or UTF-16 of either byte order. A scene starts with ASCII, so the order shows without a mark.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    check_size(bytes.len())?;
    let (high, low) = match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => return unreadable(""),
        [0xff, 0xfe, ..] | [_, 0, ..] => (1, 0),
        [0xfe, 0xff, ..] | [0, ..] => (0, 1),
        _ => {
            return match str::from_utf8(bytes) {
                Ok(text) => Ok(text.into()),
                Err(error) => unreadable(str::from_utf8(&bytes[..error.valid_up_to()]).unwrap_or_default()),
            };
        }
    };
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().map(|pair| u16::from_be_bytes([pair[high], pair[low]]))) {
        let Ok(character) = character else { return unreadable(&text) };
        text.push(character);
    }
    if odd.is_empty() { Ok(text.into()) } else { unreadable(&text) }
}

fn unreadable<T>(so_far: &str) -> Result<T> {
    refuse!("", "{}: this is not UTF-8 or UTF-16 text; save the file as UTF-8", line_and_column(so_far, so_far.len()))
}
