//! `http`

use std::collections::BTreeMap;
use std::time::Duration;

use url::Url;

use super::call::{Call, CallError};
use super::declare::{Api, Style};
use crate::services::http::{HttpRequest, check_url};
use crate::services::json;
use crate::services::limits::{KIB, exceeded};
use crate::services::service::Service;
use crate::sim::data::Data;

const METHODS: [&str; 6] = ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"];
/// The client sets these itself. `Host` could also lead a request past the allow list.
const RESERVED_HEADERS: [&str; 4] = ["host", "content-length", "transfer-encoding", "connection"];

pub(super) fn declare(api: &mut Api) {
    api.class(
        Style::Global,
        "http",
        "Web requests, to URLs that the operator lists for this mod. A tick never waits: the \
         callback runs later, unless the mod has reloaded by then.",
    )
    .add(
        "get(url: string, done?: fun(response: HttpResponse))",
        "Fetches a URL.",
        |call| send(call, "GET", call.arg(0)?, &Data::Nil, Data::Nil, 1),
    )
    .add(
        "post(url: string, body: string|table, done?: fun(response: HttpResponse))",
        "Posts text, or a table as JSON.",
        |call| send(call, "POST", call.arg(0)?, &Data::Nil, call.data(1)?, 2),
    )
    .add(
        "request(request: HttpRequest, done?: fun(response: HttpResponse))",
        "Sends any request.",
        |call| {
            let options = call.options(0, &["url", "method", "headers", "body"])?;
            let body = options.data.field("body").clone();
            let method = options
                .get::<String>("method")?
                .unwrap_or_else(|| if body == Data::Nil { "GET" } else { "POST" }.into());
            send(
                call,
                &method.to_uppercase(),
                options.need("url")?,
                options.data.field("headers"),
                body,
                1,
            )
        },
    );
    api.class(Style::Record, "HttpRequest", "A request.")
        .describe("url: string", "Where it goes.")
        .describe(
            "method?: string",
            "The default is GET, or POST if there is a body.",
        )
        .describe("headers?: table<string, string>", "By name.")
        .describe("body?: string|table", "A table is sent as JSON.");
    api.class(
        Style::Record,
        "HttpResponse",
        "How a request ended. A 429 is retried after its Retry-After, within the time-out.",
    )
    .describe("ok: boolean", "Whether the status is from 200 to 299.")
    .describe("status: integer", "0 if no response came.")
    .describe("headers: table<string, string>", "By lower-case name.")
    .describe("body: string", "What came back, byte for byte.")
    .describe("error?: string", "Why no response came.");
}

fn send(
    call: &Call<'_>,
    method: &str,
    url: String,
    headers: &Data,
    body: Data,
    done: usize,
) -> Result<(), CallError> {
    call.not_at_top_level()?;
    let name = call.member.name;
    let limits = call.limits();
    let flaw = |cause: String| CallError::from(format!("{name}: {cause}"));
    if !METHODS.contains(&method) {
        return Err(flaw(format!(
            "the method must be one of {}",
            METHODS.join(", ")
        )));
    }
    let url = Url::parse(&url).map_err(|error| {
        flaw(format!(
            "the URL is not valid ({error}); write it like \"https://example.com/hook\""
        ))
    })?;
    let allowed = call.host.settings.http.borrow().prefixes(&call.vm.name);
    // In a scenario nothing is sent, so there is nothing to allow.
    if call.host.roster.harness.borrow().is_none() {
        check_url(&url, &allowed, &call.vm.name).map_err(flaw)?;
    }
    let mut headers = read_headers(headers).map_err(flaw)?;
    let body = match body {
        Data::Nil => Vec::new(),
        Data::Text(text) => text.as_bytes().to_vec(),
        Data::Bytes(bytes) => bytes,
        data => {
            headers
                .entry("content-type".into())
                .or_insert("application/json".into());
            json::encode(&data).map_err(flaw)?.into_bytes()
        }
    };
    let max_bytes = limits.http_kib as usize * KIB;
    if body.len()
        + url.as_str().len()
        + headers
            .iter()
            .map(|(name, value)| name.len() + value.len())
            .sum::<usize>()
        > max_bytes
    {
        return Err(flaw(exceeded(
            "the request is too large",
            "http_kib",
            limits.http_kib,
        )));
    }
    let callback = match call.raw(done).is_nil() {
        true => None,
        false => Some(call.callback(done, HttpRequest::NAME)?),
    };
    let request = |id| HttpRequest {
        id,
        sender: call.vm.name.to_string(),
        method: method.to_owned(),
        url,
        headers,
        body,
        allowed,
        timeout: Duration::from_secs(limits.http_timeout_seconds.into()),
        max_bytes,
    };
    call.host.ask(call.vm, callback, request).map_err(flaw)
}

fn read_headers(headers: &Data) -> Result<BTreeMap<String, String>, String> {
    let read = |(name, value): &(Data, Data)| {
        let name = name
            .as_str()
            .filter(|name| {
                name.bytes()
                    .all(|byte| byte.is_ascii_graphic() && byte != b':')
            })
            .map(str::to_lowercase);
        match (
            name,
            value
                .as_str()
                .filter(|value| !value.contains(char::is_control)),
        ) {
            (Some(name), _) if RESERVED_HEADERS.contains(&name.as_str()) => {
                Err(format!("the header {name} cannot be set"))
            }
            (Some(name), Some(value)) => Ok((name, value.to_owned())),
            _ => Err("a header's name and value must be strings on one line".to_owned()),
        }
    };
    match headers {
        Data::Map(entries) => entries.iter().map(read).collect(),
        Data::List(items) if items.is_empty() => Ok(BTreeMap::new()),
        Data::Nil => Ok(BTreeMap::new()),
        other => Err(format!(
            "`headers` {}",
            other.mismatch("a table of strings by name")
        )),
    }
}
