//! The network edge, on one thread of its own. It checks, limits and parses, and leaves every
//! decision to the game's thread.

mod capacity;
mod door;
mod guard;
mod pictures;
mod places;
mod rcon;
mod rcon_packet;
mod routes;
mod socket;

use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use tokio::net::TcpStream;

pub(super) use self::capacity::allow_open_files;
use self::door::Door;
pub(super) use self::door::PASSAGES_PER_TICK;
pub(super) use self::guard::{Throttle, hash, is_secret, network_of, new_token};
pub(super) use self::pictures::map_bounds;
use self::places::{Place, Places};
pub(super) use self::socket::Outbox;
#[cfg(test)]
pub(super) use self::socket::Parcels;
use super::Remote;
use crate::folder::settings::{Network, Rcon, Settings};
use crate::folder::{Folder, Loaded, SETTINGS};
use crate::problem::Problem;
use crate::sim::map::{Map, MapFeatures};

/// Connections beyond the players', for operators, monitoring and pages that are loading.
const SPARE_CONNECTIONS: usize = 64;
const MAX_RCON_CONNECTIONS: usize = 32;
const MIN_BACKLOG: usize = 128;
/// Open files besides the players' connections: spare ones, RCON, the save and web requests.
pub(super) const OTHER_FILES: u64 = 256;
/// The server is unwell once no tick has ended for this long.
const STALLED: Duration = Duration::from_secs(5);

/// What the connections share.
pub(super) struct Edge {
    pub(super) operator_token: String,
    pub(super) network: Network,
    pub(super) throttle: Throttle,
    pub(super) door: Door,
    rcon: Rcon,
    rcon_throttle: Throttle,
    remote: Remote,
    map: Arc<Map>,
    features: Arc<MapFeatures>,
    /// The terrain's picture and the places of the trees and objects, made when first asked for.
    pictures: [OnceLock<Bytes>; 3],
    /// When the last tick ended, and what was wrong then.
    health: Mutex<(Instant, Option<&'static str>)>,
}

pub(super) struct Sockets {
    web: TcpListener,
    rcon: Option<TcpListener>,
}

/// Who is connected. It holds one of the limited places until the last copy is dropped.
#[derive(Clone)]
struct Peer {
    address: IpAddr,
    place: Arc<Place>,
}

impl Edge {
    pub(super) fn new(data: &Path, loaded: &Loaded, remote: Remote) -> Result<Edge, Problem> {
        Ok(Edge {
            operator_token: guard::operator_token(data)?,
            network: loaded.settings.network.clone(),
            throttle: Throttle::default(),
            door: Door::new(),
            rcon: loaded.settings.rcon.clone(),
            rcon_throttle: Throttle::default(),
            remote,
            map: loaded.setup.map.clone(),
            features: loaded.setup.features.clone(),
            pictures: Default::default(),
            health: Mutex::new((Instant::now(), None)),
        })
    }

    pub(super) fn report_health(&self, ailment: Option<&'static str>) {
        *self.health.lock().expect("nothing panics under this lock") = (Instant::now(), ailment);
    }

    fn ailment(&self) -> Option<&'static str> {
        let (last_tick, ailment) = *self.health.lock().expect("nothing panics under this lock");
        if last_tick.elapsed() > STALLED {
            Some("ticks have stalled")
        } else {
            ailment
        }
    }

    fn login_time(&self) -> Duration {
        Duration::from_secs(self.network.login_seconds.max(1).into())
    }
}

impl Sockets {
    pub(super) fn bind(
        web: SocketAddr,
        settings: &Settings,
        folder: &Folder,
    ) -> Result<Sockets, Problem> {
        let bind = |address: SocketAddr, key: &str| {
            let listener = TcpListener::bind(address)
                .and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
            listener.map_err(|error| {
                let cause = match error.kind() {
                    ErrorKind::AddrInUse => {
                        format!(
                            "port {} is in use by another program; stop that, or",
                            address.port()
                        )
                    }
                    _ => format!("cannot listen on {address} ({error});"),
                };
                Problem::error(
                    folder.path(SETTINGS),
                    format!("{cause} set {key} to another address (port 0 picks a free one)"),
                )
            })
        };
        let rcon = (!settings.rcon.password.is_empty())
            .then(|| bind(settings.rcon.listen, "`listen` under [rcon]"));
        Ok(Sockets {
            web: bind(web, "`listen` or --listen")?,
            rcon: rcon.transpose()?,
        })
    }

    /// Where a browser on this machine finds the page.
    pub(super) fn address(&self) -> SocketAddr {
        let address = self
            .web
            .local_addr()
            .expect("a bound socket has an address");
        if address.ip().is_unspecified() {
            (Ipv4Addr::LOCALHOST, address.port()).into()
        } else {
            address
        }
    }

    pub(super) fn rcon_address(&self) -> Option<SocketAddr> {
        self.rcon.as_ref()?.local_addr().ok()
    }

    pub(super) fn serve(self, edge: Arc<Edge>) -> Result<(), Problem> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build();
        let runtime = runtime
            .map_err(|error| Problem::error("network", format!("cannot be started: {error}")))?;
        std::thread::spawn(move || {
            runtime.block_on(async {
                if let Some(listener) = self.rcon {
                    let edge = edge.clone();
                    tokio::spawn(accept(
                        listener,
                        MAX_RCON_CONNECTIONS,
                        move |stream, peer| rcon::serve(edge.clone(), stream, peer),
                    ));
                }
                let router = routes::router(edge.clone());
                let places = usize::from(edge.network.max_connections) + SPARE_CONNECTIONS;
                accept(self.web, places, move |stream, peer| {
                    routes::serve(router.clone(), edge.login_time(), stream, peer)
                })
                .await;
            });
        });
        Ok(())
    }
}

/// A connection that finds no place is closed at once.
async fn accept<F: Future + Send + 'static>(
    listener: TcpListener,
    places: usize,
    serve: impl Fn(TcpStream, Peer) -> F,
) {
    let listener = capacity::with_backlog(listener, places.max(MIN_BACKLOG))
        .expect("the socket is non-blocking, and this is a runtime");
    let places = Places::new(places);
    loop {
        let Ok((stream, address)) = listener.accept().await else {
            // Out of file descriptors, most likely.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Some(place) = places.take() else {
            continue;
        };
        stream.set_nodelay(true).ok();
        let place = Arc::new(place);
        let peer = Peer {
            address: address.ip(),
            place: place.clone(),
        };
        let served = serve(stream, peer);
        tokio::spawn(async move {
            tokio::select! {
                _ = served => {}
                () = place.lost() => {}
            }
        });
    }
}
