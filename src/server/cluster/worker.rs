//! The thread that talks to the database, and connects again whenever it must.

use std::future::poll_fn;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;
use tokio_postgres::{AsyncMessage, Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::exchange::{Exchange, Outcome, Session};
use super::member::Member;
use super::schema;
use super::trouble::Trouble;

/// A database that takes longer than this over anything counts as away.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
const CONNECT_PATIENCE: Duration = Duration::from_secs(3);
const FIRST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
const BETWEEN_CLEANINGS: Duration = Duration::from_secs(3600);

const SESSION_SETTINGS: &str = "
    -- A confirmed write must outlive a crash of the database, and see all earlier ones.
    SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off';
    SET default_transaction_isolation = 'read committed';
    -- A machine that has vanished loses its name within half a minute.
    SET tcp_keepalives_idle = 10;
    SET tcp_keepalives_interval = 5;
    SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = 25000;
    SET idle_in_transaction_session_timeout = 5000;
    -- The letters are often none when a plan is made, and thousands when it is used.
    SET enable_seqscan = off;
    SET jit = off";

pub(super) enum Event {
    /// Exchanges go to this, until the next trouble. Dropping it ends the thread.
    Connected(UnboundedSender<Exchange>),
    Exchanged(Box<Outcome>),
    /// Another server has written something for this one.
    Written,
    /// Another server has joined.
    Joined,
    Warning(String),
    Trouble(Trouble),
}

struct Worker {
    config: Config,
    tls: MakeRustlsConnect,
    member: Member,
    events: Sender<Event>,
    cleaned: Option<Instant>,
    pause: Duration,
}

pub(super) fn start(
    mut config: Config,
    tls: rustls::ClientConfig,
    member: Member,
) -> std::io::Result<Receiver<Event>> {
    config.application_name(member.application());
    if config.get_connect_timeout().is_none() {
        config.connect_timeout(CONNECT_PATIENCE);
    }
    let (events, receiver) = mpsc::channel();
    let worker = Worker {
        config,
        tls: MakeRustlsConnect::new(tls),
        member,
        events,
        cleaned: None,
        pause: FIRST_PAUSE,
    };
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    std::thread::spawn(move || runtime.block_on(worker.run()));
    Ok(receiver)
}

impl Worker {
    async fn run(mut self) {
        while let Err(trouble) = self.connect_and_serve().await {
            if self.events.send(Event::Trouble(trouble)).is_err() {
                return;
            }
            tokio::time::sleep(self.pause).await;
            self.pause = LONGEST_PAUSE.min(self.pause * 2);
        }
    }

    /// Ends well only when the server stops.
    async fn connect_and_serve(&mut self) -> Result<(), Trouble> {
        // Holds the task that drives the socket, and ends it on the way out.
        let mut socket = JoinSet::new();
        let session = in_time(self.connect(&mut socket)).await?;
        let (sender, exchanges) = unbounded_channel();
        self.tell(Event::Connected(sender));
        tokio::select! {
            ended = self.serve(&session, exchanges) => ended,
            cause = socket.join_next() => Err(cause.and_then(Result::ok).unwrap_or_else(closed)),
        }
    }

    async fn connect(&mut self, socket: &mut JoinSet<Trouble>) -> Result<Session, Trouble> {
        let (mut client, mut connection) = self.config.connect(self.tls.clone()).await?;
        let events = self.events.clone();
        socket.spawn(async move {
            loop {
                let event = match poll_fn(|context| connection.poll_message(context)).await {
                    Some(Ok(AsyncMessage::Notification(notice))) => match notice.payload() {
                        "servers" => Event::Joined,
                        _ => Event::Written,
                    },
                    Some(Ok(_)) => continue,
                    Some(Err(error)) => return error.into(),
                    None => return closed(),
                };
                events.send(event).ok();
            }
        });
        client.batch_execute(SESSION_SETTINGS).await?;
        schema::migrate(&mut client).await?;
        let seat = self.member.take_seat(&client).await?;
        if let Some(warning) = seat.warning {
            self.tell(Event::Warning(warning));
        }
        Session::prepare(client, seat.id, &self.member.name).await
    }

    async fn serve(
        &mut self,
        session: &Session,
        mut exchanges: UnboundedReceiver<Exchange>,
    ) -> Result<(), Trouble> {
        while let Some(exchange) = exchanges.recv().await {
            let outcome = in_time(session.exchange(exchange)).await?;
            // At a reconnect this shows whether the database has lost writes.
            self.member.confirmed = outcome.confirmed.unwrap_or(self.member.confirmed);
            // Only after an exchange, since a database may take connections and refuse writes.
            self.pause = FIRST_PAUSE;
            self.tell(Event::Exchanged(Box::new(outcome)));
            if self
                .cleaned
                .is_none_or(|at| at.elapsed() > BETWEEN_CLEANINGS)
            {
                self.cleaned = Some(Instant::now());
                in_time(self.clean(&session.client)).await?;
            }
        }
        // Marks an orderly stop, so the name is not held for this run if the database restarts.
        let leave = "UPDATE modgrove.servers SET run = NULL WHERE id = $1";
        session.client.execute(leave, &[&session.id]).await.ok();
        Ok(())
    }

    async fn clean(&self, client: &Client) -> Result<(), Trouble> {
        let row = client.query_one("SELECT modgrove.clean()", &[]).await?;
        let expired: i64 = row.get(0);
        if expired > 0 {
            self.tell(Event::Warning(format!(
                "deleted {expired} messages to \"*\" that some server had not taken for 30 days"
            )));
        }
        Ok(())
    }

    fn tell(&self, event: Event) {
        self.events.send(event).ok();
    }
}

async fn in_time<T>(work: impl Future<Output = Result<T, Trouble>>) -> Result<T, Trouble> {
    match tokio::time::timeout(PATIENCE, work).await {
        Ok(outcome) => outcome,
        Err(_) => Err(Trouble::Away(format!(
            "no answer within {} s",
            PATIENCE.as_secs()
        ))),
    }
}

fn closed() -> Trouble {
    Trouble::Away("the connection was closed".into())
}
