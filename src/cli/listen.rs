//! `listen`.

use std::path::Path;
use std::sync::Mutex;

use clap::Args;
use serde_json::json;

use super::exit::Exit;
use super::global::GlobalArgs;
use crate::model::{Error, Result};
use crate::report::stdout::print_either;
use crate::report::terminal::{PLAIN, Page, STRONG, tell, warn};
use crate::run::interrupt;
use crate::sources::{PORTS, Received, Refusal, Server, Task};
use crate::text::{clip, either, plain_line, say};

/// Where to listen.
#[derive(Args)]
pub struct ListenArgs {
    #[arg(long, value_name = "P", help = either(
        "The port. Default: the first free one of those that the extension sends to",
        "포트 번호. 기본값: 확장이 보내는 포트 중 비어 있는 첫 번째"
    ))]
    port: Option<u16>,
}

pub fn run(global: &GlobalArgs, arguments: &ListenArgs) -> Result<Exit> {
    let server = bind(arguments.port)?;
    interrupt::defer();
    let address = server.address;
    tell(
        STRONG,
        either("Listening", "대기 중"),
        &say!(
            "http://{address}/\nOpen a problem or a contest, and click Competitive Companion. Press Ctrl-C to stop.",
            "http://{address}/\n문제나 대회 페이지를 열고 Competitive Companion 버튼을 누르세요. 끝내려면 Ctrl-C를 누르세요."
        ),
    );
    // Two problems of one name must not choose the same folder.
    let turn = Mutex::new(());
    let take = |body: &[u8]| {
        let task = Task::parse(body).map_err(Refusal::bad_request)?;
        let _turn = turn.lock();
        let received = task.save(Path::new(".")).map_err(Refusal::failed)?;
        show(&received, global.json).map_err(Refusal::failed)
    };
    server.serve(&take, &warn_of_refusal);
    Ok(Exit::Interrupted)
}

fn bind(port: Option<u16>) -> Result<Server> {
    let ports = port.map_or(PORTS.to_vec(), |port| vec![port]);
    Server::bind(&ports).map_err(|cause| {
        let ports = Vec::from_iter(ports.iter().map(u16::to_string)).join(", ");
        Error::input(say!(
            "cannot listen on port {ports}: {cause}. Choose another with --port",
            "{ports}번 포트를 열 수 없습니다: {cause}. --port로 다른 포트를 지정하세요"
        ))
    })
}

fn show(received: &Received, as_json: bool) -> Result<()> {
    let Received {
        folder, samples, ..
    } = received;
    let name = clip(&received.name, 100);
    let state = if received.is_new {
        say!("samples: {samples}", "예제 {samples}개")
    } else {
        say!("here already", "이미 있음")
    };
    let mut page = Page::default();
    page.put(STRONG, &format!("{folder}/"))
        .line(PLAIN, &format!("  {name} ({state})"));
    print_either(as_json, &page, json!(received))?;
    for warning in &received.warnings {
        warn(&format!("{folder}: {warning}"));
    }
    Ok(())
}

fn warn_of_refusal(refusal: &Refusal) {
    let reason = plain_line(&refusal.reason);
    warn(&say!(
        "a request was refused: {reason}",
        "요청을 받지 않았습니다: {reason}"
    ));
}
