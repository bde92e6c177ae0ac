//! Services: work that a mod asks of the outside, and whose reply comes in a later tick.
//!
//! A service says what its requests and replies are. The waiting callbacks, a scenario's stubs, the
//! recording and its redaction are the same for all, and work through the types here.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::sim::data::Data;

/// What a service says of itself. Its type is that of its requests.
pub(crate) trait Service: Clone + Debug + Into<Request> {
    /// Recordings hold it, so its fields follow the rules for stored data.
    type Reply: Clone + Debug + Serialize + DeserializeOwned;

    /// What faults, the profile and the log call it. A scenario's stubs come from `sim:NAME`.
    const NAME: &str;

    /// The text that a stub's prefix is matched against.
    fn address(&self) -> &str;

    /// The reply to a request that could not be made.
    fn failed(cause: String) -> Self::Reply;

    /// What the mod's callback gets.
    fn arguments(reply: &Self::Reply) -> Vec<Data>;

    /// What to warn of, if the mod gave no callback.
    fn warning(reply: &Self::Reply) -> Option<String>;

    /// Removes what must not enter a recording.
    fn redact(reply: &mut Self::Reply);
}

macro_rules! services {
    ($($name:ident($service:ty),)*) => {
        /// A request to any service.
        #[derive(Clone, Debug)]
        pub(crate) enum Request { $($name($service),)* }

        /// The reply of any service.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum Reply { $($name(<$service as Service>::Reply),)* }

        $(impl From<$service> for Request {
            fn from(request: $service) -> Request {
                Request::$name(request)
            }
        })*

        impl Request {
            pub(crate) fn service(&self) -> &'static str {
                match self { $(Request::$name(_) => <$service>::NAME,)* }
            }

            pub(crate) fn address(&self) -> &str {
                match self { $(Request::$name(request) => request.address(),)* }
            }

            fn failed(&self, cause: String) -> Reply {
                match self { $(Request::$name(_) => Reply::$name(<$service>::failed(cause)),)* }
            }
        }

        impl Reply {
            pub(crate) fn service(&self) -> &'static str {
                match self { $(Reply::$name(_) => <$service>::NAME,)* }
            }

            pub(crate) fn arguments(&self) -> Vec<Data> {
                match self { $(Reply::$name(reply) => <$service>::arguments(reply),)* }
            }

            pub(crate) fn warning(&self) -> Option<String> {
                match self { $(Reply::$name(reply) => <$service>::warning(reply),)* }
            }

            pub(crate) fn redact(&mut self) {
                match self { $(Reply::$name(reply) => <$service>::redact(reply),)* }
            }
        }
    };
}

// Recordings hold these names, so never change one.
services! {
    Http(super::http::HttpRequest),
    Cluster(super::cluster::ClusterRead),
}

/// Something that a mod asks of a service outside the game.
#[derive(Clone, Debug)]
pub struct ServiceCall {
    pub(crate) id: u64,
    pub(crate) request: Request,
}

/// How a [`ServiceCall`] ended.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ServiceReply {
    pub(crate) id: u64,
    pub(crate) reply: Reply,
}

impl ServiceCall {
    /// The reply of a program that does not offer the service. The mod is told `cause`.
    pub fn fail(&self, cause: &str) -> ServiceReply {
        ServiceReply {
            id: self.id,
            reply: self.request.failed(cause.to_owned()),
        }
    }
}
