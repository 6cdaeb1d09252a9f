//! Sound files, decoded.

use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use hound::{SampleFormat, WavReader};
use lewton::inside_ogg::OggStreamReader;
use maudio::MaResult;
use maudio::data_source::sources::decoder::{DecoderBuilder, DecoderOps};
use tilesaga_project::Asset;

/// About twenty minutes of stereo, in a quarter of a gibibyte. A longer file is cut there.
const MOST_SAMPLES: usize = 1 << 27;

pub struct Samples {
    pub rate: u32,
    channels: usize,
    interleaved: Vec<i16>,
}

impl Samples {
    pub fn new(rate: u32, channels: usize, interleaved: Vec<i16>) -> Result<Self, String> {
        if rate == 0 || channels == 0 || interleaved.len() < channels {
            return Err("it is empty".into());
        }
        Ok(Self { rate, channels, interleaved })
    }

    pub fn frames(&self) -> usize {
        self.interleaved.len() / self.channels
    }

    /// The left and right of a frame, from −1 to 1.
    #[inline]
    pub fn frame(&self, index: usize) -> [f32; 2] {
        let first = index * self.channels;
        [first, first + (self.channels - 1).min(1)]
            .map(|at| f32::from(self.interleaved[at]) / 32768.0)
    }
}

fn wav(bytes: &[u8]) -> Result<Result<Samples, String>, hound::Error> {
    let reader = WavReader::new(bytes)?;
    let spec = reader.spec();
    // A file that is cut short plays as far as it goes.
    let samples = match spec.sample_format {
        SampleFormat::Float => {
            let samples = reader.into_samples::<f32>().map_while(Result::ok);
            samples.map(|sample| (sample * 32767.0) as i16).take(MOST_SAMPLES).collect()
        }
        SampleFormat::Int => {
            let narrow =
                |sample: i32| ((i64::from(sample) << 16) >> spec.bits_per_sample.min(32)) as i16;
            reader.into_samples().map_while(Result::ok).map(narrow).take(MOST_SAMPLES).collect()
        }
    };
    Ok(Samples::new(spec.sample_rate, spec.channels.into(), samples))
}

fn ogg(bytes: &[u8]) -> Result<Result<Samples, String>, lewton::VorbisError> {
    let mut reader = OggStreamReader::new(Cursor::new(bytes))?;
    let mut samples = Vec::new();
    while let Some(packet) = reader.read_dec_packet_itl()?.filter(|_| samples.len() < MOST_SAMPLES)
    {
        samples.extend(packet);
    }
    let header = &reader.ident_hdr;
    // The decoder leaves the last packet's padding on a file of one page, and a loop would click on it.
    let length = reader
        .get_last_absgp()
        .map_or(u64::MAX, |frames| frames.saturating_mul(header.audio_channels.into()));
    let padding = (samples.len() as u64).saturating_sub(length) as usize;
    if padding < usize::from(header.audio_channels) << header.blocksize_1 {
        samples.truncate(samples.len() - padding);
    }
    Ok(Samples::new(header.audio_sample_rate, header.audio_channels.into(), samples))
}

/// MP3 and FLAC, by the decoders that come with the sound library.
fn compressed(bytes: &[u8]) -> MaResult<Result<Samples, String>> {
    let mut decoder = DecoderBuilder::new_i16().channels(2).from_memory(bytes)?;
    let rate = decoder.data_format()?.sample_rate.into();
    let (mut samples, mut chunk) = (Vec::new(), [0; 8192]);
    while samples.len() < MOST_SAMPLES
        && let Ok(frames @ 1..) = decoder.read_pcm_frames_into(&mut chunk)
    {
        samples.extend(chunk.iter().take(2 * frames));
    }
    Ok(Samples::new(rate, 2, samples))
}

fn decode(bytes: &[u8]) -> Result<Samples, String> {
    match bytes.first_chunk() {
        Some(b"OggS") => ogg(bytes).map_err(|_| "it is not whole Ogg Vorbis")?,
        Some(b"RIFF") => wav(bytes).map_err(|_| "it is not a whole, uncompressed WAV file")?,
        _ => compressed(bytes).map_err(|_| "it is not WAV, Ogg Vorbis, MP3 or FLAC")?,
    }
}

/// A sound that is decoded once, on whichever thread gets to it.
pub struct Clip {
    file: Arc<Asset>,
    decoded: OnceLock<Result<Samples, String>>,
}

impl Clip {
    pub fn new(file: Arc<Asset>) -> Self {
        Self { file, decoded: OnceLock::new() }
    }

    /// Whether it is cheap enough to decode before it is asked for, and to keep.
    pub fn is_short(&self) -> bool {
        self.file.0.len() < if self.file.0.starts_with(b"RIFF") { 500_000 } else { 50_000 }
    }

    pub fn decode(&self) {
        self.decoded.get_or_init(|| decode(&self.file.0));
    }

    /// Its samples, or why it has none. It never waits, and gives nothing until they are decoded.
    pub fn decoded(&self) -> Option<&Result<Samples, String>> {
        self.decoded.get()
    }
}
