//! Stand-ins for the calls in which a driver does its heavy work. The frame benchmark gives the
//! same ones to the renderers that it compares. An upload costs a copy of its bytes, as it would at
//! the least in any driver.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};

type Data = *const c_void;

extern "system" fn clear(_: u32) {}
extern "system" fn draw_arrays(_: u32, _: i32, _: i32) {}
extern "system" fn draw_elements(_: u32, _: i32, _: u32, _: Data) {}
extern "system" fn draw_instances(_: u32, _: i32, _: u32, _: Data, _: i32) {}

extern "system" fn buffer_data(_: u32, length: isize, data: Data, _: u32) {
    copy(data, length as usize);
}

extern "system" fn buffer_sub_data(_: u32, _: isize, length: isize, data: Data) {
    copy(data, length as usize);
}

extern "system" fn tex_sub_image_2d(
    _target: u32,
    _level: i32,
    _x: i32,
    _y: i32,
    width: i32,
    height: i32,
    format: u32,
    kind: u32,
    data: Data,
) {
    const RG_INTEGER: u32 = 0x8228;
    const RGBA: u32 = 0x1908;
    const RGBA_INTEGER: u32 = 0x8d99;
    const UNSIGNED_INT: u32 = 0x1405;
    // Any other format counts as the least that it could be.
    let channels = match format {
        RGBA | RGBA_INTEGER => 4,
        RG_INTEGER => 2,
        _ => 1,
    };
    let channel_bytes = if kind == UNSIGNED_INT { 4 } else { 1 };
    copy(data, width as usize * height as usize * channels * channel_bytes);
}

fn copy(data: Data, length: usize) {
    thread_local! {
        static DRIVER_MEMORY: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
    }
    if data.is_null() {
        return;
    }
    // SAFETY: whoever calls OpenGL promises that it may read so many bytes there.
    let bytes = unsafe { std::slice::from_raw_parts(data.cast::<u8>(), length) };
    DRIVER_MEMORY.with_borrow_mut(|memory| {
        memory.clear();
        memory.extend_from_slice(bytes);
    });
}

/// A function of the same type as OpenGL's that does next to nothing, if that is one to leave out.
pub(crate) fn stub(name: &CStr) -> Option<Data> {
    Some(match name.to_bytes() {
        b"glClear" => clear as Data,
        b"glDrawArrays" => draw_arrays as Data,
        b"glDrawElements" => draw_elements as Data,
        b"glDrawElementsInstanced" => draw_instances as Data,
        b"glBufferData" => buffer_data as Data,
        b"glBufferSubData" => buffer_sub_data as Data,
        b"glTexSubImage2D" => tex_sub_image_2d as Data,
        _ => return None,
    })
}
