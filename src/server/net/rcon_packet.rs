//! Source RCON's packets. One is its length, an id and a type, each a little-endian i32, and then
//! a body and two zeros.

use tokio::io::{AsyncRead, AsyncReadExt};

/// What a packet's length counts besides its body.
const FRAME_BYTES: usize = 10;
const MAX_REQUEST_BYTES: usize = 8 * 1024;
const MAX_REPLY_BYTES: usize = 32_000;
const SPLIT_PACKET_BYTES: usize = 4096;
const CUT_MARK: &str = "\n… (cut off)";

#[derive(Debug, PartialEq)]
pub(super) struct Packet {
    pub(super) id: i32,
    pub(super) kind: i32,
    pub(super) body: String,
}

/// `None` if the stream ends or holds something else.
pub(super) async fn read(stream: &mut (impl AsyncRead + Unpin)) -> Option<Packet> {
    let length = usize::try_from(stream.read_i32_le().await.ok()?).ok()?;
    if !(FRAME_BYTES..=MAX_REQUEST_BYTES).contains(&length) {
        return None;
    }
    let id = stream.read_i32_le().await.ok()?;
    let kind = stream.read_i32_le().await.ok()?;
    let mut rest = vec![0; length - 2 * size_of::<i32>()];
    stream.read_exact(&mut rest).await.ok()?;
    let body = rest.split(|&byte| byte == 0).next()?;
    let body = String::from_utf8_lossy(body).into_owned();
    Some(Packet { id, kind, body })
}

pub(super) fn encode(id: i32, kind: i32, body: &str) -> Vec<u8> {
    let length = (body.len() + FRAME_BYTES) as i32;
    let head = [length, id, kind].map(i32::to_le_bytes);
    [head.as_flattened(), body.as_bytes(), &[0, 0]].concat()
}

/// As much of a reply as fits one packet.
pub(super) fn cut(text: &str) -> String {
    if text.len() <= MAX_REPLY_BYTES {
        return text.to_owned();
    }
    let end = text.floor_char_boundary(MAX_REPLY_BYTES - CUT_MARK.len());
    format!("{}{CUT_MARK}", &text[..end])
}

/// A reply as the bodies of small packets: at least one, and none that ends inside a character.
pub(super) fn split(mut text: &str) -> Vec<String> {
    let mut bodies = Vec::new();
    while !text.is_empty() || bodies.is_empty() {
        let end = text.floor_char_boundary(SPLIT_PACKET_BYTES - FRAME_BYTES);
        bodies.push(text[..end].to_owned());
        text = &text[end..];
    }
    bodies
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    /// The packets in a stream that arrives in two parts.
    fn read_all(bytes: &[u8], gap: usize) -> Vec<Packet> {
        let (first, second) = bytes.split_at(gap % (bytes.len() + 1));
        let mut stream = first.chain(second);
        std::iter::from_fn(|| read(&mut stream).now_or_never().unwrap()).collect()
    }

    fn packets() -> impl Strategy<Value = Vec<Packet>> {
        let parts = (any::<i32>(), any::<i32>(), "[ -~é€\n]{0,40}");
        vec(
            parts.prop_map(|(id, kind, body)| Packet { id, kind, body }),
            1..6,
        )
    }

    /// Mostly near the two limits.
    fn lengths() -> impl Strategy<Value = i32> {
        prop_oneof![-20..40, 8180..8200, any::<i32>()]
    }

    fn encode_all(packets: &[Packet]) -> Vec<u8> {
        let encoded = |packet: &Packet| encode(packet.id, packet.kind, &packet.body);
        packets.iter().flat_map(encoded).collect()
    }

    #[test]
    fn an_empty_reply_is_one_packet() {
        assert_eq!(split(""), [""]);
    }

    proptest! {
        #![proptest_config(crate::seeded(128))]

        #[test]
        fn packets_read_back_however_the_stream_is_divided(sent in packets(), gap: usize) {
            prop_assert_eq!(read_all(&encode_all(&sent), gap), sent);
        }

        #[test]
        fn a_stream_that_is_cut_gives_only_whole_packets(sent in packets(), end: usize) {
            let bytes = encode_all(&sent);
            let end = end % bytes.len();
            let whole = (0..sent.len()).rfind(|&count| encode_all(&sent[..count]).len() <= end);
            prop_assert_eq!(&read_all(&bytes[..end], 0)[..], &sent[..whole.unwrap()]);
        }

        #[test]
        fn any_bytes_are_one_packet_exactly_if_their_length_is_allowed(
            length in lengths(),
            filler in vec(any::<u8>(), 1..32),
        ) {
            let mut bytes = i32::to_le_bytes(length).to_vec();
            bytes.extend(filler.iter().cycle().take(9000));
            let packet = read(&mut &bytes[..]).now_or_never().unwrap();
            prop_assert_eq!(packet.is_some(), (10..=8192).contains(&length));
            prop_assert!(packet.is_none_or(|packet| !packet.body.contains('\0')));
        }

        #[test]
        fn a_reply_is_cut_or_split_between_characters(
            unit in "[aé€𝄞]{1,5}",
            times in 0..9000usize,
        ) {
            let text = unit.repeat(times);
            let bodies = split(&text);
            prop_assert!(bodies.iter().all(|body| body.len() + FRAME_BYTES <= SPLIT_PACKET_BYTES));
            prop_assert_eq!(&bodies.concat(), &text);

            let single = cut(&text);
            prop_assert!(single.len() <= MAX_REPLY_BYTES);
            prop_assert_eq!(single == text, text.len() <= MAX_REPLY_BYTES);
            if single != text {
                prop_assert!(text.starts_with(single.strip_suffix(CUT_MARK).unwrap()));
            }
        }
    }
}
