//! Flushing cuts the output into more and uneven pieces, so only a read that may wait does it.

#[inline]
pub fn before_read() {
    #[cfg(target_os = "linux")]
    {
        /// A descriptor, the events to look for (1 is `POLLIN`), and those that came.
        #[repr(C)]
        struct PollFd(i32, i16, i16);
        unsafe extern "C" {
            fn poll(entries: *mut PollFd, count: usize, timeout: i32) -> i32;
        }
        // SAFETY: the call writes only to the one entry.
        if unsafe { poll(&mut PollFd(0, 1, 0), 1, 0) } > 0 {
            return;
        }
    }
    super::stdout::flush();
}
