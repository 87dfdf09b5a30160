//! `jianshi guess`, `prove` and `check`.

use std::io::Write;
use std::path::PathBuf;

use clap::ArgMatches;
use serde_json::json;

use super::{Done, Failure, Session, arguments, game};
use crate::Certificate;
use crate::budget::Budget;
use crate::certificate::{Content, LawCertificate, QuotientCertificate};
use crate::error::Result;
use crate::host::file::Destination;
use crate::host::stored::read_certificate;
use crate::query::proof::Thesis;
use crate::query::verdict::Verdict;
use crate::text::{Interface, Message, certificates, guesses, joined, misere};

pub(super) fn destination(matches: &ArgMatches) -> Result<Option<Destination>> {
    matches.get_one::<PathBuf>("out").map(|path| Destination::new(path)).transpose()
}

/// What the flags that both commands have say.
fn thesis(matches: &ArgMatches) -> Result<Thesis> {
    Ok(Thesis {
        heaps: arguments::heaps(matches)?,
        condition: arguments::text(matches, "where").map(str::to_owned),
        free: arguments::free(matches),
        grundy: matches.get_flag("grundy"),
        ..Thesis::default()
    })
}

/// Saves a text if there is one, and else says why not.
fn save(out: Option<Destination>, text: Option<String>, excuse: fn() -> Message, session: &Session) -> Result<()> {
    match (out, text) {
        (Some(out), Some(text)) => out.save(|| Ok(text.clone().into_bytes()))?,
        (Some(_), None) => session.note(excuse()),
        (None, _) => {}
    }
    Ok(())
}

pub(super) fn guess(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let thesis = thesis(matches)?;
    let out = destination(matches)?;
    let statement = game::of(matches)?.guess(&thesis, budget)?;
    save(out, statement.obligations().map(str::to_owned), guesses::no_obligations, session)?;
    if session.json {
        return session.print_json(&statement.json());
    }
    Ok(writeln!(session.out, "{}", statement.text_for(Interface::Command, session.language))?)
}

pub(super) fn prove(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let thesis = Thesis {
        numeral: arguments::parsed(matches, "numeral", str::parse)?,
        claim: arguments::text(matches, "claim").map(str::to_owned),
        value: arguments::amount(matches, "value")?,
        ..thesis(matches)?
    };
    let out = destination(matches)?;
    let verdict = game::of(matches)?.prove(&thesis, budget)?;
    match &verdict {
        Verdict::Proved(proof) => save(out, Some(proof.certificate().to_string()), guesses::no_certificate, session)?,
        Verdict::Established(statement) if thesis.free.is_empty() => {
            save(out, statement.certificate().map(Certificate::to_string), guesses::no_certificate, session)?;
        }
        Verdict::Established(statement) => {
            save(out, statement.obligations().map(str::to_owned), guesses::no_obligations, session)?
        }
        Verdict::Refuted(_) => {}
    }
    if session.json {
        session.print_json(&verdict.json(session.language))?;
    } else {
        writeln!(session.out, "{}", verdict.text(session.language))?;
    }
    if let Verdict::Refuted(_) = verdict { Err(Failure::False) } else { Ok(()) }
}

fn read(matches: &ArgMatches, budget: &Budget) -> Result<Certificate> {
    read_certificate(&matches.get_one::<PathBuf>("CERTIFICATE").cloned().unwrap_or_default(), budget)
}

pub(super) fn check(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let certificate = read(matches, budget)?;
    certificate.check(budget)?;
    match &certificate.0 {
        Content::Law(law) => state_law(law, session),
        Content::Quotient(quotient) => state_quotient(quotient, session),
    }
}

fn indented(rules: &str) -> String {
    joined(rules.lines().map(|line| format!("  {line}")), "\n")
}

fn state_quotient(certificate: &QuotientCertificate, session: &mut Session) -> Done {
    let QuotientCertificate { rules, order, losing, heaps, .. } = certificate;
    let cycle = certificate.preperiod.zip(certificate.period);
    if session.json {
        let mut fields = json!({ "status": "proved", "rules": rules, "convention": "misere" });
        fields["order"] = order.to_string().into();
        fields["losing"] = losing.len().to_string().into();
        fields["positions"] = heaps.len().to_string().into();
        if let Some((preperiod, period)) = cycle {
            fields["preperiod"] = preperiod.to_string().into();
            fields["period"] = period.to_string().into();
        }
        return session.print_json(&fields);
    }
    let rules = indented(&certificate.plain_rules()?);
    let message = match cycle {
        Some((preperiod, period)) => misere::valid_for_all(order, period, preperiod, rules),
        None => misere::valid(order, heaps.len(), rules),
    };
    Ok(writeln!(session.out, "{}", message.text(session.language))?)
}

fn state_law(certificate: &LawCertificate, session: &mut Session) -> Done {
    let LawCertificate { rules, heaps, convention, numeral, .. } = certificate;
    if session.json {
        let mut fields =
            json!({ "status": "proved", "rules": rules, "heaps": heaps, "convention": convention, "numeral": numeral });
        if certificate.grundy {
            (fields["grundy"], fields["up_to"]) = (true.into(), certificate.up_to.into());
        }
        return session.print_json(&fields);
    }
    // Comments are left out, since they could pass for part of the statement.
    let rules = indented(&certificate.plain_rules()?);
    let play = if certificate.is_misere() { certificates::misere_play() } else { certificates::normal_play() };
    let message = match (certificate.grundy, certificate.up_to) {
        (false, _) => certificates::valid(numeral, heaps, play, rules),
        (true, None) => certificates::valid_for_values(numeral, heaps, rules),
        (true, Some(last)) => certificates::valid_up_to(numeral, last, heaps, rules),
    };
    Ok(writeln!(session.out, "{}", message.text(session.language))?)
}
