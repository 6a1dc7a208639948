//! What streaming and background loading save. It needs `oggenc`, from Debian's `vorbis-tools`.

#[path = "common/heap.rs"]
mod heap;
#[path = "common/timing.rs"]
mod timing;

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use proscenium::prelude::*;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::io::MediaSourceStream;

use self::timing::{median_of, seconds};

const PICTURES: u32 = 100;
const FRAME: Duration = Duration::from_micros(16_667);

/// Three minutes of chords over noise, in stereo at 44.1 kHz, at the usual quality of 112 kbit/s.
fn write_music(file: &Path) -> std::io::Result<()> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut samples = Vec::new();
    for index in 0..180 * 44_100 {
        let time = f64::from(index) / 44_100.0;
        let root = 220.0 + 20.0 * (time.floor() % 7.0);
        for step in [1.0, 1.5] {
            let level =
                0.3 * (time * root * step * std::f64::consts::TAU).sin() + 0.05 * random.f64();
            samples.extend(((level * 32_767.0) as i16).to_le_bytes());
        }
    }
    let mut command = Command::new("oggenc");
    command.args(["--quiet", "--raw", "-", "-o"]).arg(file).stdin(Stdio::piped());
    let mut encoder = command.spawn()?;
    encoder.stdin.take().expect("it was piped").write_all(&samples)?;
    encoder.wait().map(drop)
}

/// With the library's own decoder, into no more memory than the samples need.
fn decode_whole(file: &Path) -> Result<Vec<f32>, Box<dyn std::error::Error>> {
    let source = MediaSourceStream::new(Box::new(std::fs::File::open(file)?), <_>::default());
    let probe = symphonia::default::get_probe();
    let mut packets = probe.probe(&<_>::default(), source, <_>::default(), <_>::default())?;
    let track = &packets.tracks()[0];
    let Some(CodecParameters::Audio(codec)) = &track.codec_params else {
        return Err("no sound".into());
    };
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &<_>::default())?;
    let mut whole = Vec::with_capacity(track.num_frames.unwrap_or_default() as usize * 2);
    let mut part = Vec::<f32>::new();
    while let Some(packet) = packets.next_packet()? {
        decoder.decode(&packet)?.copy_to_vec_interleaved(&mut part);
        whole.extend(&part);
    }
    Ok(whole)
}

/// Seconds, and the most bytes of heap.
fn cost<T>(work: impl FnOnce() -> Result<T>) -> Result<[f64; 2]> {
    let before = heap::in_use();
    heap::take_peak();
    Ok([seconds(work)?, (heap::take_peak() - before) as f64])
}

fn music(folder: &Path) -> Result<[f64; 2]> {
    let file = folder.join("music.ogg");
    write_music(&file).map_err(|error| Error::other(format!("oggenc: {error}")))?;
    let [whole_time, whole_heap, time, heap] = median_of(5, || {
        let whole = cost(|| decode_whole(&file).map_err(|error| Error::other(error.to_string())))?;
        let mut game = Harness::new(App::new("Bench"))?;
        game.listen(Duration::ZERO)?;
        let streamed = cost(|| {
            let music = game.context().load(&file)?;
            game.context().audio().play_music(&music, Duration::ZERO);
            let heard = game.listen(secs(0.05))?;
            assert!(heard.iter().any(|sample| sample[0] > 0.1));
            Ok(())
        })?;
        Ok([whole[0], whole[1], streamed[0], streamed[1]])
    })?;
    println!("music, decoded whole {:>8.1} ms {:>6.1} MB", whole_time * 1e3, whole_heap / 1e6);
    println!("music, streamed      {:>8.1} ms {:>6.1} MB", time * 1e3, heap / 1e6);
    Ok([time / whole_time, heap / whole_heap])
}

fn pictures(folder: &Path) -> Result<f64> {
    let name = |number: u32| folder.join(format!("{number}.png"));
    fastrand::seed(2);
    for number in 0..PICTURES {
        let pixel =
            |x: u32, y: u32| [(x / 4 + number) as u8, (y / 4) as u8, fastrand::u8(..8), 255];
        Pixels::from_fn((1024, 1024), pixel)?.save_png(name(number))?;
    }
    let load_all =
        |cx: &Context| (0..PICTURES).map(|it| cx.load(name(it))).collect::<Result<Vec<Image>>>();
    let [at_once, worst_frame, in_all] = median_of(5, || {
        let mut game = Harness::new(App::new("Bench").size(640, 360))?;
        let at_once = seconds(|| load_all(game.context()))?;

        game.load_in_real_time();
        game.draw()?;
        let start = std::time::Instant::now();
        let loading = game.context().load_in_background((0..PICTURES).map(name));
        game.context().show_loading(&loading)?;
        let mut worst = start.elapsed().as_secs_f64();
        while !loading.is_done() {
            let spent = seconds(|| game.frame(FRAME).and_then(|()| game.draw()))?;
            worst = worst.max(spent);
            std::thread::sleep(FRAME.saturating_sub(Duration::from_secs_f64(spent)));
        }
        // The game then takes them all in one frame.
        worst = worst.max(seconds(|| load_all(game.context()))?);
        Ok([at_once, worst, start.elapsed().as_secs_f64()])
    })?;
    println!("pictures, at once    {:>8.1} ms", at_once * 1e3);
    println!(
        "pictures, meanwhile  {:>8.1} ms, the worst frame {:.1} ms",
        in_all * 1e3,
        worst_frame * 1e3
    );
    Ok(worst_frame / at_once)
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir().map_err(Error::other)?;
    let [start, heap] = music(folder.path())?;
    let frame = pictures(folder.path())?;
    println!(r#"{{"music_start":{start:.4},"music_heap":{heap:.3},"loading_frame":{frame:.3}}}"#);
    Ok(())
}
