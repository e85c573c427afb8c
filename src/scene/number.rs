//! Numbers to and from decimal text, exactly: what is written reads back to the same bits.
//!
//! In a browser the host's conversions are used. They round as Rust's do, and Rust's tables would add 20 KB to the
//! download.

use std::fmt;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Number)]
    fn nearest(decimal: &str) -> f64;
    #[wasm_bindgen(js_name = String)]
    fn shortest(number: f64) -> String;
}

#[cfg(not(target_arch = "wasm32"))]
fn nearest(decimal: &str) -> f64 {
    decimal.parse().unwrap_or(f64::NAN)
}

/// As JavaScript writes a number.
#[cfg(not(target_arch = "wasm32"))]
fn shortest(number: f64) -> String {
    match number.abs() {
        f64::INFINITY => number.to_string().replace("inf", "Infinity"),
        1e21.. => format!("{number:e}").replace('e', "e+"),
        ..1e-6 => format!("{number:e}"),
        _ => number.to_string(),
    }
}

/// Up to this many digits make an integer that a float holds exactly.
const EXACT_DIGITS: usize = 15;

/// The number that a decimal such as `-1.5e3` spells. `NaN` and `Infinity` count, so that an error can name them.
pub(super) fn parse(text: &str) -> Option<f64> {
    let (sign, unsigned) = match text.as_bytes() {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] | rest => (1.0, rest),
    };
    match unsigned {
        b"NaN" => Some(f64::NAN),
        b"Infinity" => Some(sign * f64::INFINITY),
        [] | [b'e' | b'E', ..] => None,
        _ if !unsigned.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-')) => None,
        _ => short_decimal(unsigned).map(|size| sign * size).or_else(|| Some(nearest(text)).filter(|n| !n.is_nan())),
    }
}

/// Clinger's short cut: when the digits and the power of ten are both exact, one division rounds correctly.
fn short_decimal(text: &[u8]) -> Option<f64> {
    if text.len() > EXACT_DIGITS || text == b"." {
        return None;
    }
    let (mut digits, mut scale) = (0.0, None);
    for &byte in text {
        match (byte, scale) {
            (b'.', None) => scale = Some(1.0),
            (b'0'..=b'9', _) => (digits, scale) = (10.0 * digits + f64::from(byte - b'0'), scale.map(|s| 10.0 * s)),
            _ => return None,
        }
    }
    Some(digits / scale.unwrap_or(1.0))
}

/// Displays a number in the fewest digits that read back to the same bits.
pub(crate) struct Shown(pub f64);

impl fmt::Display for Shown {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let whole = self.0.abs() as u32;
        if f64::from(whole) == self.0.abs() {
            write!(out, "{}{whole}", if self.0.is_sign_negative() { "-" } else { "" })
        } else {
            out.write_str(&shortest(self.0))
        }
    }
}
