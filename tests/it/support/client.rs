//! A WebSocket client.

use std::net::TcpStream;

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::{PATIENCE, Server};

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    /// The answer to its hello.
    pub welcome: Value,
    /// The messages that have been waited through.
    pub seen: Vec<Value>,
}

impl Client {
    pub fn connect(server: &Server) -> Client {
        let stream = TcpStream::connect(&server.address).unwrap();
        stream
            .set_read_timeout(Some(PATIENCE))
            .and_then(|()| stream.set_nodelay(true))
            .unwrap();
        let (socket, _) =
            tungstenite::client(format!("ws://{}/ws", server.address), stream).unwrap();
        Client {
            socket,
            welcome: Value::Null,
            seen: Vec::new(),
        }
    }

    pub fn hello(server: &Server, mut hello: Value) -> Client {
        let mut client = Client::connect(server);
        (hello["type"], hello["protocol"]) = (
            json!("hello"),
            hello.get("protocol").cloned().unwrap_or(json!(1)),
        );
        client.send(hello);
        client.welcome = client.wait_for(|message| Some(message.clone()));
        client
    }

    pub fn join(server: &Server, name: &str) -> Client {
        let client = Client::hello(server, json!({ "name": name }));
        assert_eq!(client.welcome["type"], "welcome", "{}", client.welcome);
        client
    }

    pub fn send(&mut self, message: Value) {
        self.socket
            .send(Message::text(message.to_string()))
            .unwrap();
    }

    /// Reads until `find` gives something.
    #[track_caller]
    pub fn wait_for<T>(&mut self, mut find: impl FnMut(&Value) -> Option<T>) -> T {
        let began = std::time::Instant::now();
        while began.elapsed() < PATIENCE {
            if let Message::Text(text) = self.socket.read().unwrap() {
                self.seen.push(serde_json::from_str(&text).unwrap());
                if let Some(found) = self.seen.last().and_then(&mut find) {
                    return found;
                }
            }
        }
        panic!("it never came; the last message was {:?}", self.seen.last());
    }

    /// Waits for an entry of an update's list that has all the fields of `wanted`.
    #[track_caller]
    pub fn wait_in(&mut self, list: &str, wanted: Value) -> Value {
        let matches = |entry: &&Value| {
            wanted
                .as_object()
                .unwrap()
                .iter()
                .all(|(key, value)| entry[key] == *value)
        };
        self.wait_for(|message| message[list].as_array()?.iter().find(matches).cloned())
    }

    #[track_caller]
    pub fn wait_type(&mut self, kind: &str) -> Value {
        self.wait_for(|message| (message["type"] == kind).then(|| message.clone()))
    }

    /// Sends a message, and returns its result.
    pub fn ask(&mut self, kind: &str, mut message: Value) -> Value {
        (message["type"], message["id"]) = (json!(kind), json!(7));
        self.send(message);
        self.wait_type("result")
    }
}
