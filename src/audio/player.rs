//! Plays one recording on the sound device's thread.
//!
//! kira's own streaming takes a thread for each sound, which browsers lack and tests cannot wait for.
//! Decoding a packet is quick enough to do while mixing.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, channel};

use kira::info::Info;
use kira::sound::SoundData;
use kira::{Decibels, Easing, Frame, Panning, Parameter, PlaybackRate, Tween, Tweenable, Value};

use super::samples::Reader;
use super::voice::{Command, Status};
use super::{Sound, Voice};
use crate::Result;
use crate::time::Duration;

/// kira fades in decibels, where a straight line would leave a hole in the middle of a cross-fade.
const FADING_IN: Easing = Easing::OutPowi(4);
const FADING_OUT: Easing = Easing::InPowi(4);

#[derive(Clone, Copy, PartialEq)]
enum State {
    Playing,
    Pausing,
    Paused,
    Stopping,
    Ended,
}

pub(super) struct Player {
    reader: Reader,
    rate: f64,
    /// Its first frame, and the first after it.
    looped: Option<(u64, Option<u64>)>,
    /// The frames around the present one, which lies `fraction` of the way from the second to the third.
    window: [Option<Frame>; 4],
    fraction: f64,
    state: State,
    fade: Parameter<Decibels>,
    volume: Parameter<f32>,
    pitch: Parameter<PlaybackRate>,
    pan: Parameter<f32>,
    place_loudness: Parameter<f32>,
    place_pan: Parameter<f32>,
    commands: Receiver<Command>,
    status: Arc<Status>,
}

fn fixed<T: Tweenable>(value: T) -> Parameter<T> {
    Parameter::new(Value::Fixed(value), value)
}

fn change<T: Tweenable>(
    parameter: &mut Parameter<T>,
    value: T,
    duration: Duration,
    easing: Easing,
) {
    parameter.set(Value::Fixed(value), Tween { duration, easing, ..Tween::default() });
}

fn sane_volume(volume: f32) -> f32 {
    if volume > 1e-3 { volume.min(100.0) } else { 0.0 }
}

fn sane_pitch(pitch: f32) -> PlaybackRate {
    PlaybackRate(if pitch.is_nan() { 1.0 } else { pitch.clamp(0.01, 100.0).into() })
}

fn sane_pan(pan: f32) -> f32 {
    if pan.is_nan() { 0.0 } else { pan.clamp(-1.0, 1.0) }
}

impl Player {
    /// `place` is the loudness and side that it starts with, of a sound in the world.
    pub fn new(sound: &Sound, fade: Duration, place: (f32, f32)) -> Result<(Self, Voice)> {
        let (sender, commands) = channel();
        let status = Arc::new(Status::default());
        let rate = f64::from(sound.samples.rate);
        let frame_at = |time: Duration| (time.as_secs_f64() * rate).round() as u64;
        let chosen = sound.loop_points.map(|(start, end)| (frame_at(start), end.map(frame_at)));
        let mut player = Self {
            reader: sound.samples.reader()?,
            rate,
            looped: sound.loops.then(|| chosen.or(sound.samples.tagged_loop).unwrap_or_default()),
            window: [None; 4],
            fraction: 0.0,
            state: State::Playing,
            fade: fixed(if fade.is_zero() { Decibels::IDENTITY } else { Decibels::SILENCE }),
            volume: fixed(sane_volume(sound.volume)),
            pitch: fixed(sane_pitch(sound.pitch)),
            pan: fixed(sane_pan(sound.pan)),
            place_loudness: fixed(place.0),
            place_pan: fixed(place.1),
            commands,
            status: status.clone(),
        };
        change(&mut player.fade, Decibels::IDENTITY, fade, FADING_IN);
        player.go_to(0);
        Ok((player, Voice(Some((sender, status)))))
    }

    fn go_to(&mut self, position: u64) {
        self.reader.position = position;
        self.window = [None, self.next_frame(), self.next_frame(), self.next_frame()];
        self.fraction = 0.0;
    }

    fn next_frame(&mut self) -> Option<Frame> {
        let Some((start, end)) = self.looped else { return self.reader.next() };
        if end.is_none_or(|end| self.reader.position < end || end <= start)
            && let Some(frame) = self.reader.next()
        {
            return Some(frame);
        }
        // A loop that starts past the end of the recording is the whole of it.
        self.reader.position = if start < self.reader.position { start } else { 0 };
        self.reader.next()
    }

    fn obey(&mut self, command: Command) {
        match (command, self.state) {
            (_, State::Ended) | (Command::Pause(_) | Command::Resume(_), State::Stopping) => {}
            (Command::Pause(_), State::Paused) => {}
            (Command::Stop(_), State::Paused) => self.state = State::Ended,
            (Command::Stop(time), _) => self.fade_to(Decibels::SILENCE, time, State::Stopping),
            (Command::Pause(time), _) => self.fade_to(Decibels::SILENCE, time, State::Pausing),
            (Command::Resume(time), _) => self.fade_to(Decibels::IDENTITY, time, State::Playing),
            (Command::Seek(time), _) => self.go_to((time.as_secs_f64() * self.rate).round() as u64),
            (Command::Volume(to, time), _) => {
                change(&mut self.volume, sane_volume(to), time, Easing::Linear)
            }
            (Command::Pitch(to, time), _) => {
                change(&mut self.pitch, sane_pitch(to), time, Easing::Linear)
            }
            (Command::Pan(to, time), _) => {
                change(&mut self.pan, sane_pan(to), time, Easing::Linear)
            }
            (Command::Place(loudness, pan, time), _) => {
                change(&mut self.place_loudness, loudness, time, Easing::Linear);
                change(&mut self.place_pan, pan, time, Easing::Linear);
            }
        }
    }

    fn fade_to(&mut self, level: Decibels, time: Duration, state: State) {
        let easing = if state == State::Playing { FADING_IN } else { FADING_OUT };
        change(&mut self.fade, level, time, easing);
        self.state = state;
    }

    /// Returns whether a fade has just ended.
    fn pass_time(&mut self, seconds: f64, info: &Info) -> bool {
        for parameter in
            [&mut self.volume, &mut self.pan, &mut self.place_loudness, &mut self.place_pan]
        {
            parameter.update(seconds, info);
        }
        self.pitch.update(seconds, info);
        self.fade.update(seconds, info)
    }

    /// `progress` is how far through this buffer it is, and `dt` how long one frame of that lasts.
    fn mix_frame(&mut self, progress: f64, dt: f64) -> Frame {
        let [before, from, to, after] = self.window.map(Option::unwrap_or_default);
        let frame = kira::interpolate_frame(before, from, to, after, self.fraction as f32);
        self.fraction += self.rate * self.pitch.interpolated_value(progress).0 * dt;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.window.rotate_left(1);
            self.window[3] = self.window[2].and_then(|_| self.next_frame());
        }
        let loudness = self.fade.interpolated_value(progress).as_amplitude()
            * self.volume.interpolated_value(progress)
            * self.place_loudness.interpolated_value(progress);
        let pan =
            self.pan.interpolated_value(progress) + self.place_pan.interpolated_value(progress);
        (frame * loudness).panned(Panning(pan))
    }
}

impl kira::sound::Sound for Player {
    fn on_start_processing(&mut self) {
        while let Ok(command) = self.commands.try_recv() {
            self.obey(command);
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        let length = out.len() as f64;
        let has_faded = self.pass_time(dt * length, info);
        out.fill(Frame::ZERO);
        if !matches!(self.state, State::Paused | State::Ended) {
            for (index, frame) in out.iter_mut().enumerate() {
                *frame = self.mix_frame((index + 1) as f64 / length, dt);
            }
        }
        self.state = match self.state {
            _ if self.window[1].is_none() => State::Ended,
            State::Stopping if has_faded => State::Ended,
            State::Pausing if has_faded => State::Paused,
            state => state,
        };
        self.status.is_paused.store(self.state == State::Paused, Ordering::Relaxed);
        self.status.has_ended.store(self.state == State::Ended, Ordering::Relaxed);
    }

    fn finished(&self) -> bool {
        self.state == State::Ended
    }
}

impl Drop for Player {
    fn drop(&mut self) {
        self.status.has_ended.store(true, Ordering::Relaxed);
    }
}

impl SoundData for Player {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
