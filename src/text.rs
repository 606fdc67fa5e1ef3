//! String values, in the one spelling that is safe in any script.

use compact_str::CompactString;

/// A JavaScript string value. Unlike a Rust string, it can hold a lone surrogate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    /// The inside of a single-quoted literal. Each value has one spelling.
    escaped: CompactString,
}

impl Text {
    /// The string that holds exactly `value`.
    pub fn new(value: &str) -> Self {
        let is_plain =
            |byte: u8| byte >= b' ' && !matches!(byte, b'\'' | b'\\' | b'<' | 0x7f | 0xe2 | 0xef);
        if value.bytes().all(is_plain) {
            return Self { escaped: value.into() };
        }
        Self::from_utf16(value.encode_utf16())
    }

    pub(crate) fn from_utf16(units: impl IntoIterator<Item = u16>) -> Self {
        let mut escaped = String::new();
        for decoded in char::decode_utf16(units) {
            match decoded {
                Ok('\n') => escaped.push_str("\\n"),
                Ok('\r') => escaped.push_str("\\r"),
                Ok('\t') => escaped.push_str("\\t"),
                Ok(special @ ('\'' | '\\')) => escaped.extend(['\\', special]),
                // `</script>` and `<!--` would end or hide a script element that holds the output.
                Ok('/') if escaped.ends_with('<') => escaped.push_str("\\/"),
                Ok('!') if escaped.ends_with('<') => escaped.push_str("\\x21"),
                Ok(hidden @ ('\0'..='\x1f' | '\x7f' | '\u{2028}' | '\u{2029}' | '\u{feff}')) => {
                    escaped.push_str(&format!("\\u{:04x}", hidden as u32));
                }
                Ok(plain) => escaped.push(plain),
                Err(lone) => escaped.push_str(&format!("\\u{:04x}", lone.unpaired_surrogate())),
            }
        }
        Self { escaped: escaped.into() }
    }

    /// The value as it stands between the single quotes of a JavaScript literal.
    pub fn escaped(&self) -> &str {
        &self.escaped
    }
}
