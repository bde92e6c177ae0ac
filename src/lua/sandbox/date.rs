//! `os.date`, in UTC or a named zone. The machine's own zone never counts, so replays agree.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use mlua::{Function, Value};

use crate::lua::api::CallError;
use crate::text::did_you_mean;

/// `luau_date` is Luau's own function, which is only ever asked for UTC.
pub(super) fn date(
    luau_date: &Function,
    format: &str,
    moment: f64,
    zone: Option<&str>,
) -> Result<Value, CallError> {
    let format = format.trim_start_matches('!');
    let Some(name) = zone else {
        return Ok(luau_date.call((format!("!{format}"), moment))?);
    };
    let zone = TimeZone::get(name).map_err(|_| unknown_zone(name))?;
    let timestamp = Timestamp::from_second(moment.floor() as i64)
        .map_err(|_| format!("os.date: the time {moment} is out of range; it is in seconds"))?;
    let local = zone.to_offset_info(timestamp);
    let offset = local.offset().seconds();
    let format = with_zone(format, offset, local.abbreviation());
    // The moment is shifted by the zone's offset, so that its UTC reading is the local time.
    let date: Value = luau_date.call((format!("!{format}"), moment + f64::from(offset)))?;
    if let Value::Table(parts) = &date {
        parts.raw_set("isdst", local.dst().is_dst())?;
    }
    Ok(date)
}

/// Fills in `%z` and `%Z`, which would otherwise show UTC.
fn with_zone(format: &str, offset_seconds: i32, abbreviation: &str) -> String {
    let sign = if offset_seconds < 0 { '-' } else { '+' };
    let minutes = offset_seconds.abs() / 60;
    let offset = format!("{sign}{:02}{:02}", minutes / 60, minutes % 60);
    // `%%z` is a percent sign and a letter.
    let parts = format.split("%%");
    let filled = parts.map(|part| part.replace("%z", &offset).replace("%Z", abbreviation));
    filled.collect::<Vec<_>>().join("%%")
}

fn unknown_zone(name: &str) -> String {
    let known: Vec<String> = jiff::tz::db()
        .available()
        .map(|zone| zone.to_string())
        .collect();
    let mut hint = did_you_mean(name, &known);
    if hint.is_empty() {
        hint = "; write an IANA name such as \"Europe/Berlin\"".into();
    }
    format!("os.date: unknown time zone {name:?}{hint}")
}
