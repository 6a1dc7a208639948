//! Stand-ins for the calls in which a driver does its heavy work. The frame benchmark gives the
//! same ones to the renderers that it compares.

use std::ffi::{CStr, c_void};

type Data = *const c_void;

extern "system" fn clear(_: u32) {}
extern "system" fn draw_arrays(_: u32, _: i32, _: i32) {}
extern "system" fn draw_elements(_: u32, _: i32, _: u32, _: Data) {}
extern "system" fn draw_instances(_: u32, _: i32, _: u32, _: Data, _: i32) {}
extern "system" fn buffer_data(_: u32, _: isize, _: Data, _: u32) {}
extern "system" fn buffer_sub_data(_: u32, _: isize, _: isize, _: Data) {}

/// A function of the same type as OpenGL's that does nothing, if that is one to leave out.
pub(crate) fn stub(name: &CStr) -> Option<Data> {
    Some(match name.to_bytes() {
        b"glClear" => clear as Data,
        b"glDrawArrays" => draw_arrays as Data,
        b"glDrawElements" => draw_elements as Data,
        b"glDrawElementsInstanced" => draw_instances as Data,
        b"glBufferData" => buffer_data as Data,
        b"glBufferSubData" => buffer_sub_data as Data,
        _ => return None,
    })
}
