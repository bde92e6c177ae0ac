//! Which fields of a JSON object have changed. It compares the texts, since parsing every player's
//! inventory ten times a second would cost more than the rest of an update.

/// An object of the fields that differ, or `None` if the two have different keys.
/// Both must be as `serde_json` writes them.
pub(super) fn changed_fields(old: &[u8], new: &[u8]) -> Option<Vec<u8>> {
    let mut old = old.strip_prefix(b"{")?;
    let mut new = new.strip_prefix(b"{")?;
    let mut changed = vec![b'{'];
    // Once the rest is the same, there is no need to read it.
    while old != new {
        let old_field = take_field(&mut old)?;
        let new_field = take_field(&mut new)?;
        if old_field == new_field {
            continue;
        }
        if key_of(old_field) != key_of(new_field) {
            return None;
        }
        if changed.len() > 1 {
            changed.push(b',');
        }
        changed.extend_from_slice(new_field);
    }
    changed.push(b'}');
    Some(changed)
}

/// Takes `"key":value`, and the comma or brace after it, off the front.
fn take_field<'a>(text: &mut &'a [u8]) -> Option<&'a [u8]> {
    let mut depth = 0;
    let mut is_quoted = false;
    let mut is_escaped = false;
    for (place, &byte) in text.iter().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            b',' | b'}' if depth == 0 => {
                let field = &text[..place];
                *text = &text[place + 1..];
                return Some(field);
            }
            b'{' | b'[' => depth += 1,
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Keys are the names of Rust fields, so none holds a colon.
fn key_of(field: &[u8]) -> Option<&[u8]> {
    field.split(|&byte| byte == b':').next()
}

#[cfg(test)]
mod tests {
    fn changed(old: &str, new: &str) -> Option<String> {
        let fields = super::changed_fields(old.as_bytes(), new.as_bytes())?;
        Some(String::from_utf8(fields).unwrap())
    }

    #[test]
    fn punctuation_in_a_text_does_not_end_its_field() {
        let old = r#"{"a":"x\",}\\","b":[1,{"c":2}],"d":1}"#;
        let new = r#"{"a":"y\",}\\","b":[1,{"c":2}],"d":2}"#;
        assert_eq!(changed(old, new).unwrap(), r#"{"a":"y\",}\\","d":2}"#);
    }

    #[test]
    fn a_field_that_comes_or_goes_is_no_mere_change() {
        let objects = ["{}", r#"{"a":1}"#, r#"{"b":1}"#, r#"{"a":1,"b":1}"#];
        for old in objects {
            for new in objects {
                assert_eq!(changed(old, new).is_some(), old == new, "{old} {new}");
            }
        }
    }
}
