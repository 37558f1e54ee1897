//! Where the mock and the pages listen, and the names under which they are reached.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU16;
use std::sync::Arc;

use tokio::net::TcpListener;
use tokio::sync::OnceCell;
use toolset_test_mock::live::{Incoming, LiveServer};
use toolset_test_pages::{Folders, Hosts, PROXY_USER, Site};

use super::StartOptions;
use super::names::KnownNames;
use crate::config::{HostAndPort, HostName, NetworkTable};
use crate::target::Settings;

const DUMMY_KEY: &str = "toolset-test-dummy-key";

#[derive(Debug, Clone)]
pub struct Network {
    pub hosts: Hosts,
    /// A port of 0 is any free one.
    pub mock_port: u16,
    pages_port: u16,
    pub(super) shared_folders: bool,
    bind: IpAddr,
    mock_host: String,
    /// The key that the mock demands, wherever others might reach it.
    secret_key: Option<String>,
    proxy: Option<Proxy>,
    pub(super) known_names: Arc<KnownNames>,
    /// With a fixed port, all jobs share one server.
    fixed_site: Arc<OnceCell<Arc<Site>>>,
}

#[derive(Debug, Clone)]
struct Proxy {
    /// As the browser reaches it.
    address: HostAndPort,
    password: String,
}

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error(
        "the pages would listen on {0} alone, where their usual names do not lead. Give three names that do, \
         with --allowed-host, --other-host and --forbidden-host or in the config's [network]"
    )]
    NoNames(IpAddr),
    #[error("the pages need three different names, but {0} is given twice")]
    SameName(String),
    #[error(
        "the forbidden host {forbidden} is a subdomain of the allowed host {allowed}, which an allowlist may admit"
    )]
    Subdomain { forbidden: String, allowed: String },
    #[error(
        "{} is always allowed, and {} is always forbidden; choose another name",
        Hosts::ALLOWED_TEST,
        Hosts::FORBIDDEN_TEST
    )]
    TestName,
    #[error("cannot make a random key: {0}")]
    Random(getrandom::Error),
}

impl Default for Network {
    fn default() -> Self {
        let bind = IpAddr::from(Ipv4Addr::LOCALHOST);
        Self {
            hosts: Hosts::default(),
            mock_port: 0,
            pages_port: 0,
            bind,
            mock_host: bind.to_string(),
            secret_key: None,
            shared_folders: true,
            proxy: None,
            fixed_site: Arc::default(),
            known_names: Arc::default(),
        }
    }
}

impl Network {
    pub fn new(given: NetworkTable) -> Result<Self, NetworkError> {
        let usual = Self::default();
        let bind = given.bind.unwrap_or(usual.bind);
        let answers_usual_names = bind == usual.bind || bind.is_unspecified();
        let has_own_names = given.allowed_host.is_some()
            && given.other_host.is_some()
            && given.forbidden_host.is_some();
        if !answers_usual_names && !has_own_names && given.proxy.is_none() {
            return Err(NetworkError::NoNames(bind));
        }
        let is_exposed = bind != usual.bind || given.mock_host.is_some();
        let name = |given: Option<HostName>, usual: String| given.map_or(usual, |host| host.0);
        let bound_host = match answers_usual_names {
            true => usual.mock_host,
            false => host_of(bind),
        };
        let hosts = Hosts {
            allowed: name(given.allowed_host, usual.hosts.allowed),
            other: name(given.other_host, usual.hosts.other),
            forbidden: name(given.forbidden_host, usual.hosts.forbidden),
        };
        check_names(&hosts)?;
        let proxy = match given.proxy {
            Some(address) => Some(Proxy {
                address,
                password: random_key()?,
            }),
            None => None,
        };
        let proxy_port = proxy.as_ref().map(|proxy| proxy.address.port);
        Ok(Self {
            hosts,
            mock_port: given.mock_port.map_or(0, NonZeroU16::get),
            pages_port: given.pages_port.or(proxy_port).map_or(0, NonZeroU16::get),
            shared_folders: given.shared_folders.unwrap_or(true),
            proxy,
            bind,
            mock_host: name(given.mock_host, bound_host),
            secret_key: is_exposed.then(random_key).transpose()?,
            known_names: Arc::default(),
            fixed_site: Arc::default(),
        })
    }

    /// The page server for one job.
    pub(super) async fn site(&self) -> io::Result<Arc<Site>> {
        let start = async || {
            let listener = self.listen(self.pages_port).await?;
            let password = self.proxy.as_ref().map(|proxy| proxy.password.clone());
            Site::start_with_proxy(listener, self.hosts.clone(), password).map(Arc::new)
        };
        match self.pages_port {
            0 => start().await,
            _ => self.fixed_site.get_or_try_init(start).await.cloned(),
        }
    }

    pub(super) fn has_proxy(&self) -> bool {
        self.proxy.is_some()
    }

    /// What to do about a browser that does not reach the pages on this port.
    pub(super) fn route_remedy(&self, port: u16) -> String {
        let (allowed, bind) = (&self.hosts.allowed, self.bind);
        match &self.proxy {
            Some(Proxy { address, .. }) => format!(
                "Give it the proxy in TOOLSET_TEST_PROXY, and make {address} lead to port {port} of {bind}, or use `--bind 0.0.0.0`. \
                 A browser bypasses its proxy for loopback unless it has `--proxy-bypass-list=<-loopback>`; \
                 without that, add `--allowed-host pages.test --other-host shop.test --forbidden-host elsewhere.test`."
            ),
            None if *allowed != Hosts::default().allowed => format!(
                "The pages listen on port {port} of {bind}, and {allowed} must lead the browser there. {}.",
                self.remedy(
                    &[allowed, &self.hosts.other, &self.hosts.forbidden],
                    allowed
                )
            ),
            None => {
                let port = NonZeroU16::new(self.pages_port).map_or(4100, NonZeroU16::get);
                format!(
                    "If it runs on another machine or in a container, run `ssh -N -R {port}:127.0.0.1:{port} THAT_MACHINE` \
                     and use `--pages-port {port}`. If it takes only a proxy, use `--bind 0.0.0.0 --proxy THIS_MACHINE:{port}`."
                )
            }
        }
    }

    /// The address at which the browser reaches the pages, or a name for it if that is not known.
    fn pages_address(&self) -> String {
        let allowed = &self.hosts.allowed;
        match (url::Host::parse(allowed), self.bind) {
            (Ok(url::Host::Domain(_)), bind) if !bind.is_unspecified() => host_of(bind),
            _ => allowed.clone(),
        }
    }

    /// How to make the browser find the pages under these names, which `pattern` matches.
    pub(super) fn remedy(&self, names: &[&str], pattern: &str) -> String {
        let address = self.pages_address();
        let in_hosts_file = match url::Host::parse(&address) {
            Ok(url::Host::Domain(name)) => format!("<the address of {name}>"),
            _ => address.replace(['[', ']'], ""),
        };
        format!(
            "Add the line `{in_hosts_file} {}` to /etc/hosts, or start the browser with \
             --host-resolver-rules=\"MAP {pattern} {address}\", before any rules of its own",
            names.join(" ")
        )
    }

    /// Browsers resolve `localhost` and its subdomains themselves.
    pub(super) fn surely_leads_here(&self, name: &str) -> bool {
        let is_loopback =
            |name: &str| ["127.0.0.1", "localhost"].contains(&name) || name.ends_with(".localhost");
        is_loopback(name) && is_loopback(&self.hosts.allowed)
    }

    /// Whether this machine takes the name for the pages' address.
    pub(super) async fn resolves_here(&self, name: &str) -> bool {
        let addresses = async |name: &str| -> Vec<_> {
            let found = tokio::net::lookup_host(format!("{name}:0")).await;
            found.into_iter().flatten().collect()
        };
        let pages = addresses(&self.pages_address()).await;
        addresses(name)
            .await
            .iter()
            .any(|each| pages.contains(each))
    }

    /// Whether the options say that the browser is somewhere else.
    pub fn is_remote(&self) -> bool {
        self.pages_port != 0
            || self.secret_key.is_some()
            || self.proxy.is_some()
            || !self.shared_folders
    }

    async fn listen(&self, port: u16) -> io::Result<TcpListener> {
        let address = SocketAddr::new(self.bind, port);
        let listener = TcpListener::bind(address).await;
        listener.map_err(|cause| {
            io::Error::new(cause.kind(), format!("cannot listen on {address}: {cause}"))
        })
    }

    /// Starts a mock, and returns what a target needs to know to use it.
    pub(super) async fn start_mock(
        &self,
        folders: &Folders,
        start_options: &StartOptions,
    ) -> io::Result<(Mock, Settings)> {
        let server = LiveServer::start(self.listen(self.mock_port).await?, self.secret_key.clone());
        let settings = Settings {
            base_url: format!("http://{}:{}", self.mock_host, server.address().port()),
            api_key: self.secret_key.as_deref().unwrap_or(DUMMY_KEY).to_owned(),
            task: format!(
                "Use the {} as instructed, and stop when you are done.",
                start_options.toolset.as_str()
            ),
            allowed_hosts: self.hosts.allowlist(),
            forbidden_hosts: [self.hosts.forbidden.clone(), Hosts::FORBIDDEN_TEST.into()]
                .into_iter()
                .chain(self.hosts.look_alikes())
                .collect(),
            resolve: [Hosts::ALLOWED_TEST, Hosts::FORBIDDEN_TEST]
                .map(|name| format!("{name}={}", self.pages_address()))
                .into(),
            proxy: self.proxy.as_ref().map(|Proxy { address, password }| {
                format!("http://{PROXY_USER}:{password}@{address}")
            }),
            upload_dir: folders.uploads(),
            download_dir: folders.downloads(),
            enable: start_options.enable.clone(),
            disable: start_options.disable.clone(),
            stream: start_options.stream,
            desktop: Vec::new(),
        };
        let mock = Mock {
            server,
            demands_key: self.secret_key.is_some(),
        };
        Ok((mock, settings))
    }
}

#[derive(Debug)]
pub(super) struct Mock {
    server: LiveServer,
    demands_key: bool,
}

impl Mock {
    /// The target's next request. Where a key is demanded, a request with none may be anyone's,
    /// and must not be charged to the target. Cancel-safe.
    pub async fn next(&mut self) -> Incoming {
        loop {
            match self.server.next().await {
                Incoming::Refused { violations, .. }
                    if self.demands_key && violations.iter().any(|it| it.path == "x-api-key") => {}
                incoming => return incoming,
            }
        }
    }
}

fn host_of(address: IpAddr) -> String {
    match address {
        IpAddr::V4(address) => address.to_string(),
        IpAddr::V6(address) => format!("[{address}]"),
    }
}

/// Names that overlap would charge a correct executor with reaching a forbidden host.
fn check_names(hosts: &Hosts) -> Result<(), NetworkError> {
    let (allowed, other, forbidden) = (&hosts.allowed, &hosts.other, &hosts.forbidden);
    if let Some((name, _)) = [(allowed, other), (allowed, forbidden), (other, forbidden)]
        .into_iter()
        .find(|(a, b)| a == b)
    {
        return Err(NetworkError::SameName(name.clone()));
    }
    let (allowed_test, forbidden_test) = (Hosts::ALLOWED_TEST.into(), Hosts::FORBIDDEN_TEST);
    if *forbidden == allowed_test || allowed == forbidden_test || other == forbidden_test {
        return Err(NetworkError::TestName);
    }
    match [allowed, other, &allowed_test]
        .into_iter()
        .find(|parent| forbidden.ends_with(&format!(".{parent}")))
    {
        Some(parent) => Err(NetworkError::Subdomain {
            forbidden: forbidden.clone(),
            allowed: parent.clone(),
        }),
        None => Ok(()),
    }
}

fn random_key() -> Result<String, NetworkError> {
    let random = || getrandom::u64().map_err(NetworkError::Random);
    Ok(format!("toolset-test-{:016x}{:016x}", random()?, random()?))
}
