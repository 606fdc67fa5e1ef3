//! Hands standard input to a command as it comes.

use crate::cli::{Input, Next, OnInput};
use std::io::{self, BufRead};
use std::sync::mpsc::{self, Sender, TryRecvError};

pub(super) fn listen(mut on_input: OnInput) -> u8 {
    let (sender, pieces) = mpsc::channel();
    std::thread::spawn(move || read_into(&sender));
    let mut next = Next::Wait;
    loop {
        let piece = match next {
            Next::Exit(status) => return status,
            Next::Wait => pieces.recv().map_err(TryRecvError::from),
            Next::Work => pieces.try_recv(),
        };
        next = on_input(match &piece {
            Ok(bytes) => Input::Bytes(bytes),
            Err(TryRecvError::Empty) => Input::Pause,
            Err(TryRecvError::Disconnected) => Input::End,
        });
    }
}

fn read_into(pieces: &Sender<Vec<u8>>) -> Option<()> {
    let mut input = io::BufReader::with_capacity(1 << 16, io::stdin());
    loop {
        let piece = input.fill_buf().ok().filter(|piece| !piece.is_empty())?.to_vec();
        input.consume(piece.len());
        pieces.send(piece).ok()?;
    }
}
