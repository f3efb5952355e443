//! The call loop.
//!
//! The host starts, already confined, as `host LIBRARY STACK_BYTES [trace]`. Its standard input is
//! the channel to the grader, and its output goes to a file of limited size that is rewound after
//! each call. A request is (forwarded functions, calls), and each call gets a frame of its own, so
//! that the grader knows which call a death belongs to.

use crate::wire::{self, tag};
use crate::{Arguments, Convert, Value};
use std::backtrace::Backtrace;
use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{LazyLock, Mutex};
use std::{env, process, thread};

#[allow(improper_ctypes)]
unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> *mut c_void;
    fn dlsym(library: *mut c_void, name: *const c_char) -> Option<Entry>;
    fn dlerror() -> *const c_char;
    fn dup2(from: c_int, to: c_int) -> c_int;
}
const RTLD_NOW: c_int = 2;

type Entry = fn(usize, &mut Arguments) -> Value;

static CHANNEL: LazyLock<Mutex<File>> = LazyLock::new(|| Mutex::new(duplicate(io::stdin())));
static FORWARDED: Mutex<Vec<usize>> = Mutex::new(Vec::new());
/// Why the current call is unwinding: a tag and its details.
static CAUSE: Mutex<Option<(i64, Value)>> = Mutex::new(None);

pub fn serve() {
    let arguments: Vec<String> = env::args().collect();
    LazyLock::force(&CHANNEL);
    let (at_its_end, _) = io::pipe().expect("a pipe");
    // SAFETY: there is one thread, and nothing holds on to standard input.
    unsafe {
        dup2(at_its_end.as_raw_fd(), 0);
        env::vars_os().for_each(|(name, _)| env::remove_var(name));
    }
    let trace = arguments.len() > 3;
    panic::set_hook(Box::new(move |panic| note(panic, trace)));
    let stack = arguments[2].parse().expect("a size");
    let worker = thread::Builder::new().stack_size(stack);
    let worker = worker.spawn(move || answer_calls(&arguments[1]));
    let worker = worker.expect("a thread");
    // Linux kills a program whose grader has died. Elsewhere it has to notice.
    if cfg!(not(target_os = "linux")) {
        while !worker.is_finished() && std::os::unix::process::parent_id() != 1 {
            thread::sleep(std::time::Duration::from_millis(200));
        }
        return;
    }
    let _ = worker.join();
}

fn answer_calls(library: &str) {
    send(tag::STARTED, Vec::new());
    let entry = match load(library) {
        Ok(entry) => entry,
        Err(why) => return send(tag::UNLOADABLE, vec![Value::Text(why)]),
    };
    send(tag::LOADED, Vec::new());
    let mut output = duplicate(io::stdout());
    loop {
        let request = receive(&mut CHANNEL.lock().unwrap());
        let (forwarded, calls): (Vec<usize>, Vec<(usize, Untyped)>) = Convert::from_value(request);
        *FORWARDED.lock().unwrap() = forwarded;
        for (function, Untyped(arguments)) in calls {
            let mut arguments = Arguments(arguments.into_iter());
            let outcome = panic::catch_unwind(AssertUnwindSafe(|| entry(function, &mut arguments)));
            let cause = CAUSE.lock().unwrap().take();
            let (tag, details) = match outcome {
                Ok(value) => (tag::RETURNED, value),
                Err(_) => cause.unwrap_or_else(|| panicked("no message", "", 0, String::new())),
            };
            send(tag, vec![details, Value::Text(take_printed(&mut output))]);
        }
    }
}

/// Arguments whose types only the generated code knows.
struct Untyped(Vec<Value>);

impl Convert for Untyped {
    fn from_value(value: Value) -> Self {
        let Value::List(items) = value else {
            unreachable!("arguments come as a list")
        };
        Self(items)
    }
    fn to_value(&self) -> Value {
        unreachable!("arguments are only received")
    }
}

fn load(library: &str) -> Result<Entry, String> {
    let path = CString::new(library).expect("a path");
    // SAFETY: the generated code defines this symbol with this type. The process is confined.
    unsafe {
        let library = dlopen(path.as_ptr(), RTLD_NOW);
        let entry = (!library.is_null()).then(|| dlsym(library, c"grader_entry".as_ptr()));
        let why = || CStr::from_ptr(dlerror()).to_string_lossy().into_owned();
        entry.flatten().ok_or_else(why)
    }
}

fn duplicate(stream: impl AsFd) -> File {
    let copy = stream.as_fd().try_clone_to_owned();
    copy.expect("a free descriptor").into()
}

fn take_printed(output: &mut File) -> String {
    let _ = io::stdout().flush();
    let length = output.stream_position().unwrap_or(0);
    if length > 0 {
        let _ = output.rewind();
    }
    wire::excerpt(output, length)
}

fn note(panic: &PanicHookInfo, trace: bool) {
    let message = panic.payload_as_str().unwrap_or("no message");
    let mut cause = CAUSE.lock().unwrap();
    // These only pass on the panic of another thread, which says more.
    let is_echo = message.ends_with("Any { .. }") || message == "a scoped thread panicked";
    if !(is_echo && cause.is_some()) {
        let (file, line) = panic.location().map_or(("", 0), |at| (at.file(), at.line()));
        let backtrace = trace.then(|| Backtrace::force_capture().to_string());
        *cause = Some(panicked(message, file, line, backtrace.unwrap_or_default()));
    }
}

fn panicked(message: &str, file: &str, line: u32, backtrace: String) -> (i64, Value) {
    let message: String = message.chars().take(1000).collect();
    let details = (message, file.to_owned(), line, backtrace);
    (tag::PANICKED, details.to_value())
}

fn send(tag: i64, details: Vec<Value>) {
    send_on(&mut CHANNEL.lock().unwrap(), tag, details);
}

fn send_on(channel: &mut File, tag: i64, mut details: Vec<Value>) {
    details.insert(0, Value::Int(tag));
    let frame = wire::frame(&Value::Tuple(details));
    channel.write_all(&frame).unwrap_or_else(hang_up);
}

fn receive(channel: &mut File) -> Value {
    let mut header = [0; wire::HEADER];
    channel.read_exact(&mut header).unwrap_or_else(hang_up);
    let mut bytes = vec![0; u64::from_le_bytes(header) as usize];
    channel.read_exact(&mut bytes).unwrap_or_else(hang_up);
    wire::decode(&bytes).expect("the grader sends whole values")
}

fn hang_up(_: io::Error) {
    process::exit(0)
}

/// Stands where code that did not compile was taken out.
pub fn broken(gap: usize) -> ! {
    *CAUSE.lock().unwrap() = Some((tag::BROKEN, gap.to_value()));
    panic::resume_unwind(Box::new(()))
}

/// Whether the solution stands in for this function.
pub fn is_forwarded(function: usize) -> bool {
    FORWARDED.lock().unwrap().contains(&function)
}

/// Asks the grader for the solution's value.
pub fn forward<T: Convert>(function: usize, arguments: Vec<Value>) -> T {
    let mut channel = CHANNEL.lock().unwrap();
    let details = vec![function.to_value(), Value::List(arguments)];
    send_on(&mut channel, tag::FORWARD, details);
    let answer = receive(&mut channel);
    drop(channel);
    Option::from_value(answer).expect("it called another function with arguments that do not fit")
}
