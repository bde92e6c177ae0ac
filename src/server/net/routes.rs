//! HTTP: the page, the map's pictures, health, metrics and the way in to the WebSocket.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use include_dir::{Dir, include_dir};
use tokio::net::TcpStream;

use super::{Edge, Peer, guard, pictures, socket};

static PAGE: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/server/page");

const MAX_MESSAGE_BYTES: usize = 8 * 1024;
const MAX_HEADER_BYTES: usize = 32 * 1024;
/// A connection that has not become a WebSocket ends after this, so that one that never reads frees its place.
const LONGEST_CONNECTION: Duration = Duration::from_secs(60);
const HEADERS: [(&str, &str); 4] = [
    (
        "content-security-policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "no-referrer"),
    ("cache-control", "no-cache"),
];

pub(super) fn router(edge: Arc<Edge>) -> Router {
    Router::new()
        .route("/ws", get(upgrade))
        .route("/healthz", get(health))
        .route("/metrics", get(metrics))
        .route(
            "/map/terrain.png",
            get(|State(edge)| picture(edge, 0, "image/png", |edge| pictures::terrain(&edge.map))),
        )
        .route(
            "/map/trees.bin",
            get(|State(edge)| {
                picture(edge, 1, "application/octet-stream", |edge| {
                    pictures::trees(&edge.map)
                })
            }),
        )
        .route(
            "/map/objects.bin",
            get(|State(edge)| {
                picture(edge, 2, "application/octet-stream", |edge| {
                    pictures::objects(&edge.features)
                })
            }),
        )
        .route("/map/chart.png", get(chart))
        .fallback(get(page))
        .layer(middleware::from_fn_with_state(edge.clone(), screen))
        .with_state(edge)
}

pub(super) async fn serve(router: Router, patience: Duration, stream: TcpStream, peer: Peer) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer.clone());
        router.call(request)
    });
    let mut http = hyper::server::conn::http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_buf_size(MAX_HEADER_BYTES);
    drop(
        tokio::time::timeout(
            LONGEST_CONNECTION,
            http.serve_connection(TokioIo::new(stream), service)
                .with_upgrades(),
        )
        .await,
    );
}

async fn screen(State(edge): State<Arc<Edge>>, mut request: Request, next: Next) -> Response {
    if let Err(cause) = guard::check_site(request.headers(), &edge.network) {
        return (StatusCode::FORBIDDEN, cause).into_response();
    }
    if let Some(peer) = request.extensions_mut().remove::<Peer>() {
        let address = guard::client_address(request.headers(), &edge.network, peer.address);
        request.extensions_mut().insert(Peer { address, ..peer });
    }
    let mut response = next.run(request).await;
    HEADERS.into_iter().for_each(|(name, value)| {
        drop(
            response
                .headers_mut()
                .insert(name, HeaderValue::from_static(value)),
        )
    });
    response
}

async fn upgrade(
    State(edge): State<Arc<Edge>>,
    Extension(peer): Extension<Peer>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let limited = upgrade
        .max_message_size(MAX_MESSAGE_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .read_buffer_size(MAX_MESSAGE_BYTES);
    limited.on_upgrade(|stream| socket::serve(edge, stream, peer))
}

async fn health(State(edge): State<Arc<Edge>>) -> (StatusCode, String) {
    edge.ailment()
        .map_or((StatusCode::OK, "ok\n".into()), |ailment| {
            (StatusCode::SERVICE_UNAVAILABLE, format!("{ailment}\n"))
        })
}

async fn metrics(
    State(edge): State<Arc<Edge>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
) -> Response {
    let given = headers
        .get(header::AUTHORIZATION)
        .and_then(|value| value.to_str().ok()?.split_once(' '));
    let given = given
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map(|(_, token)| token.trim());
    if !given.is_some_and(|token| guard::is_secret(token, &guard::hash(&edge.operator_token))) {
        given.inspect(|_| edge.throttle.fail(peer.address));
        // A locked-out address is answered slowly, while the right token always passes.
        tokio::time::sleep(
            edge.throttle
                .lock(peer.address)
                .unwrap_or_default()
                .min(edge.login_time()),
        )
        .await;
        let remedy = "Send the token in data/operator.token as `Authorization: Bearer TOKEN`.\n";
        return (
            StatusCode::UNAUTHORIZED,
            [(header::WWW_AUTHENTICATE, "Bearer")],
            remedy,
        )
            .into_response();
    }
    match edge.remote.ask(|server| server.metrics()).await {
        Ok(text) => (
            [(
                header::CONTENT_TYPE,
                "text/plain; version=0.0.4; charset=utf-8",
            )],
            text,
        )
            .into_response(),
        Err(_) => StatusCode::SERVICE_UNAVAILABLE.into_response(),
    }
}

async fn picture(
    edge: Arc<Edge>,
    index: usize,
    kind: &'static str,
    make: fn(&Edge) -> Vec<u8>,
) -> Response {
    // Off the network's one thread, which every connection would otherwise wait for.
    let made = tokio::task::spawn_blocking(move || {
        edge.pictures[index]
            .get_or_init(|| Bytes::from(make(&edge)))
            .clone()
    });
    (
        [(header::CONTENT_TYPE, kind)],
        made.await.unwrap_or_default(),
    )
        .into_response()
}

async fn chart(State(edge): State<Arc<Edge>>) -> Response {
    let Some(chart) = &edge.features.chart else {
        return (StatusCode::NOT_FOUND, "This map has no chart.\n").into_response();
    };
    let png = Bytes::from_owner(chart.png.clone());
    ([(header::CONTENT_TYPE, "image/png")], png).into_response()
}

async fn page(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    match PAGE.get_file(name) {
        Some(file) => ([(header::CONTENT_TYPE, kind)], file.contents()).into_response(),
        None => (StatusCode::NOT_FOUND, "There is nothing here.\n").into_response(),
    }
}
