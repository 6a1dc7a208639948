//! A recording: decoded whole if it is short, and otherwise bit by bit as it plays.

use std::io::Cursor;
use std::sync::Arc;

use kira::Frame;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::units::Timestamp;

use crate::assets::Bytes;
use crate::error::{Error, Result, invalid};

const MAX_FILE_BYTES: usize = 64 << 20;
/// A longer recording is streamed.
const MAX_WHOLE_SECONDS: u64 = 8;
/// A packet is decoded with the help of those before it, so a seek lands this many frames early.
const RUN_UP: u64 = 16_384;

pub(crate) struct Samples {
    pub(super) rate: u32,
    /// From the tags that RPG Maker reads: the first frame of the loop, and the first after it.
    pub(super) tagged_loop: Option<(u64, Option<u64>)>,
    contents: Contents,
}

enum Contents {
    Whole(Arc<[Frame]>),
    Encoded(Bytes),
}

impl Samples {
    pub(crate) fn decode(bytes: Bytes) -> Result<Self> {
        if (*bytes).as_ref().len() > MAX_FILE_BYTES {
            return Err(invalid!("the sound is past the limit of 64 MiB"));
        }
        let unreadable = |error| invalid!("this is no whole WAV, Ogg Vorbis or MP3 sound: {error}");
        let mut stream = Stream::open(bytes.clone()).map_err(unreadable)?;
        let (rate, tagged_loop) = (stream.rate, stream.tagged_loop());
        let most = MAX_WHOLE_SECONDS * u64::from(rate);
        // A long one is only tried, to refuse at once what cannot play at all.
        let wanted = if stream.length > Some(most) { 0 } else { most };
        let mut frames = Vec::new();
        while frames.len() as u64 <= wanted && stream.decode_next().map_err(unreadable)? {
            frames.extend(&stream.frames);
        }
        if rate == 0 || frames.is_empty() {
            return Err(invalid!("the sound is empty"));
        }
        let is_long = frames.len() as u64 > wanted;
        let contents =
            if is_long { Contents::Encoded(bytes) } else { Contents::Whole(frames.into()) };
        Ok(Self { rate, tagged_loop, contents })
    }

    pub(super) fn reader(&self) -> Result<Reader> {
        let source = match &self.contents {
            Contents::Whole(frames) => Source::Whole(frames.clone()),
            Contents::Encoded(bytes) => Source::Stream(Box::new(Stream::open(bytes.clone())?)),
        };
        Ok(Reader { source, position: 0 })
    }
}

/// Gives a recording's frames in order.
pub(super) struct Reader {
    source: Source,
    /// The number of the next frame.
    pub position: u64,
}

enum Source {
    Whole(Arc<[Frame]>),
    Stream(Box<Stream>),
}

impl Reader {
    /// `None` at the end, or where the rest cannot be decoded.
    pub fn next(&mut self) -> Option<Frame> {
        let frame = match &mut self.source {
            Source::Whole(frames) => *frames.get(usize::try_from(self.position).ok()?)?,
            Source::Stream(stream) => stream.frame(self.position)?,
        };
        self.position += 1;
        Some(frame)
    }
}

struct SharedBytes(Bytes);

impl AsRef<[u8]> for SharedBytes {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

struct Stream {
    bytes: Bytes,
    packets: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    rate: u32,
    length: Option<u64>,
    /// The last packet's, and the number of the first of them.
    frames: Vec<Frame>,
    first: u64,
    /// After a seek, the next packet's time says where it has landed.
    is_lost: bool,
    /// Working memory.
    interleaved: Vec<f32>,
}

impl Stream {
    fn open(bytes: Bytes) -> Result<Self> {
        let source = Box::new(Cursor::new(SharedBytes(bytes.clone())));
        let source = MediaSourceStream::new(source, <_>::default());
        let probe = symphonia::default::get_probe();
        let packets = probe.probe(&<_>::default(), source, <_>::default(), <_>::default());
        let packets = packets.map_err(Error::other)?;
        let track = packets.default_track(TrackType::Audio);
        let Some((track, Some(CodecParameters::Audio(codec)))) =
            track.map(|it| (it, &it.codec_params))
        else {
            return Err(invalid!("it has no track of sound"));
        };
        let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &<_>::default());
        Ok(Self {
            bytes,
            decoder: decoder.map_err(Error::other)?,
            track: track.id,
            rate: codec.sample_rate.unwrap_or_default(),
            length: track.num_frames,
            packets,
            frames: Vec::new(),
            first: 0,
            is_lost: false,
            interleaved: Vec::new(),
        })
    }

    fn tagged_loop(&mut self) -> Option<(u64, Option<u64>)> {
        let mut metadata = self.packets.metadata();
        let newest = metadata.skip_to_latest()?;
        let number = |key: &str| {
            let of_tracks = newest.per_track.iter().flat_map(|track| &track.metadata.tags);
            let mut tags = newest.media.tags.iter().chain(of_tracks);
            let tag = tags.find(|tag| tag.raw.key.eq_ignore_ascii_case(key))?;
            tag.raw.value.to_string().trim().parse::<u64>().ok()
        };
        let start = number("LOOPSTART")?;
        let length = number("LOOPLENGTH").filter(|&length| length > 0);
        Some((start, length.map(|length| start.saturating_add(length))))
    }

    fn frame(&mut self, position: u64) -> Option<Frame> {
        let end = self.first + self.frames.len() as u64;
        if position < self.first || position > end.saturating_add(RUN_UP) {
            self.seek(position).ok()?;
        }
        while self.is_lost || position >= self.first + self.frames.len() as u64 {
            if !self.decode_next().ok()? {
                return None;
            }
        }
        self.frames.get(position.saturating_sub(self.first) as usize).copied()
    }

    fn seek(&mut self, position: u64) -> Result<()> {
        let Some(early) = position.checked_sub(RUN_UP) else {
            *self = Self::open(self.bytes.clone())?;
            return Ok(());
        };
        let ts = Timestamp::new(early.try_into().map_err(Error::other)?);
        let target = SeekTo::Timestamp { ts, track_id: self.track };
        self.packets.seek(SeekMode::Accurate, target).map_err(Error::other)?;
        self.decoder.reset();
        self.is_lost = true;
        Ok(())
    }

    /// Returns whether there was another packet.
    fn decode_next(&mut self) -> Result<bool> {
        let packet = loop {
            match self.packets.next_packet().map_err(Error::other)? {
                Some(packet) if packet.track_id == self.track => break packet,
                Some(_) => {}
                None => return Ok(false),
            }
        };
        let decoded = self.decoder.decode(&packet).map_err(Error::other)?;
        decoded.copy_to_vec_interleaved(&mut self.interleaved);
        let channels = decoded.num_planes();
        if !(1..=2).contains(&channels) {
            return Err(invalid!("it has {channels} channels, and not one or two"));
        }
        self.first += self.frames.len() as u64;
        self.frames.clear();
        let frames = self.interleaved.chunks_exact(channels);
        self.frames.extend(frames.map(|frame| Frame::new(frame[0], frame[channels - 1])));
        if std::mem::take(&mut self.is_lost) {
            // The first packet after a seek may give fewer frames than it stands for.
            let end = packet.pts.get() + (packet.trim_start.get() + packet.dur.get()) as i64;
            self.first = (end - self.frames.len() as i64).max(0) as u64;
        }
        Ok(true)
    }
}
