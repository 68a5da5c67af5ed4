//! Jobs in a browser. A worker shares no memory with the page, so it is sent a job's data as bytes.
//! It runs the very same compiled program, in which a function is known by its place in a table.
//! `web/workers.js` has the pool.

use super::cancel::{Cancel, Portable};
use crate::files;
use crate::text::parcel::{pack, unpack};
use std::sync::Arc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = ["host", "workers"])]
extern "C" {
    /// Returns the job's number.
    fn submit(server: usize, work: usize, input: &[u8]) -> u32;
    #[wasm_bindgen(js_name = isDone)]
    fn is_done(number: u32) -> bool;
    #[wasm_bindgen(js_name = stepsDone)]
    fn steps_done(number: u32) -> usize;
    /// There is none while the job runs, or if its worker has failed.
    fn output(number: u32) -> Option<Vec<u8>>;
    /// Stops the job, if it is not done.
    fn forget(number: u32);
    /// Only a worker has this.
    #[wasm_bindgen(js_name = countStep)]
    fn count_step();
}

/// A result on its way. Dropping it cancels the work.
pub struct Job<T>(Place<T>);

enum Place<T> {
    /// The page has done the work itself.
    Page(Box<T>),
    Worker {
        ticket: Ticket,
        unpack: fn(&[u8]) -> T,
        /// A page may not wait. So if it must have the result at once, it does the work itself.
        work_here: Box<dyn FnOnce() -> T + Send>,
    },
}

struct Ticket(u32);

impl Drop for Ticket {
    fn drop(&mut self) {
        forget(self.0);
    }
}

impl<T: Portable> Job<T> {
    pub fn compute<I: Portable>(input: I, work: fn(I, &Cancel) -> T) -> Self {
        let server: Server = serve::<I, T>;
        Self(Place::Worker {
            ticket: Ticket(submit(server as usize, work as usize, &pack(&input))),
            unpack: unpack::<T>,
            work_here: Box::new(move || work(input, &Cancel::default())),
        })
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Cancel) -> T + Send + 'static) -> Self {
        Self(Place::Page(Box::new(work(&Cancel::default()))))
    }

    pub fn is_done(&self) -> bool {
        match &self.0 {
            Place::Page(_) => !files::is_storing(),
            Place::Worker { ticket, .. } => is_done(ticket.0),
        }
    }

    pub fn steps_done(&self) -> usize {
        match &self.0 {
            Place::Page(_) => 0,
            Place::Worker { ticket, .. } => steps_done(ticket.0),
        }
    }

    /// A page never holds up a frame for a worker.
    pub fn result_if_prompt(self) -> Result<T, Self> {
        if self.is_done() { Ok(self.result()) } else { Err(self) }
    }

    pub fn result(self) -> T {
        match self.0 {
            Place::Page(result) => *result,
            Place::Worker { ticket, unpack, work_here } => {
                let output = output(ticket.0);
                drop(ticket);
                output.map_or_else(work_here, |bytes| unpack(&bytes))
            }
        }
    }
}

/// Does a piece of work whose types only it knows.
type Server = fn(work: usize, input: &[u8]) -> Vec<u8>;

/// A worker calls this with what the page gave to `submit`.
#[wasm_bindgen(js_name = runJob)]
pub fn run_job(server: usize, work: usize, input: &[u8]) -> Vec<u8> {
    #[expect(unsafe_code, reason = "a function travels as its number")]
    // SAFETY: `compute` made the number from a `Server`, in the module that this worker was given.
    let server = unsafe { std::mem::transmute::<usize, Server>(server) };
    server(work, input)
}

fn serve<I: Portable, T: Portable>(work: usize, input: &[u8]) -> Vec<u8> {
    #[expect(unsafe_code, reason = "a function travels as its number")]
    // SAFETY: `compute` chose this server for the type of the function that it sent with it.
    let work = unsafe { std::mem::transmute::<usize, fn(I, &Cancel) -> T>(work) };
    let cancel = Cancel { on_step: Some(Arc::new(count_step)), ..Cancel::default() };
    pack(&work(unpack(input), &cancel))
}
