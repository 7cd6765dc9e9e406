// The converter: its command line, its preview and the conversion itself.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "retrotex/text.hpp"
#include "viewer/report.hpp"
#include "viewer/session.hpp"
#include "viewer/trial.hpp"
#include "viewer/typed_path.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

bool takes_path(std::string_view option) {
  return std::ranges::any_of(batch_option_specs(), [&](const OptionSpec& spec) {
    return spec.name == option && (spec.value_name == "PATH" || spec.value_name == "DIR" || spec.value_name == "FILE");
  });
}

Conversion conversion_in(const Session& session, const Json& form) {
  Conversion conversion{session.listings.at(form.at("listing")), form.at("ids"), form.at("options"),
                        typed_path(form.value("output", ""))};
  for (auto& [name, value] : conversion.options) {
    if (takes_path(name)) value = typed_path(value);
  }
  if (conversion.output.empty()) conversion.output = "converted";
  return conversion;
}

Reply send_plan(Session& session, const Request& request) {
  const Conversion conversion = conversion_in(session, Json::parse(request.body));
  return json_reply({{"command", conversion.command()}, {"left_out", conversion.left_out().size()}});
}

Json decibels_json(std::optional<double> psnr) {
  return psnr ? Json(*psnr) : Json();
}

Reply make_preview(Session& session, const Request& request) {
  Trial trial = try_conversion(conversion_in(session, Json::parse(request.body)), session.executor);
  auto pictures = std::make_shared<std::string>();
  append_picture(*pictures, trial.before.picture);
  append_picture(*pictures, trial.after.picture);
  trial.after.description.findings = without_details(trial.after.description.findings);
  Json preview{{"pictures", session.previews.add(pictures)},
               {"before", summary_json(trial.before.description)},
               {"after", summary_json(trial.after.description)}};
  if (trial.method) preview["method"] = name_of(*trial.method);
  if (trial.distance) {
    preview["psnr"] = {{"rgb", decibels_json(trial.distance->psnr_rgb)},
                       {"alpha", decibels_json(trial.distance->psnr_alpha)},
                       {"scaled_back", trial.was_scaled_back}};
  }
  return json_reply(preview);
}

Reply send_preview_pictures(Session& session, const Request& request) {
  return binary_reply(*session.previews.at(request.number("serial")));
}

/// `Outcome` in api.d.ts.
Json outcome_json(Report report, const BatchSummary& summary, const Conversion& conversion) {
  const std::vector<std::string> left_out = conversion.left_out();
  report.count("passed-over", summary.passed_over);
  report.count("left-out", left_out.size());
  Json outcome = report.json();
  outcome.update({{"output", conversion.output},
                  {"output_bytes", summary.output_bytes},
                  {"cancelled", summary.cancelled},
                  {"left_out", left_out}});
  return outcome;
}

Json convert_once(const Conversion& conversion, const BatchOptions& batch, const Executor& executor, Job& job,
                  Report& report) {
  const std::vector<Input> inputs = conversion.inputs(batch, &job.cancelled());
  const BatchSummary summary =
      job.cancelled() ? BatchSummary{.cancelled = true} : convert_batch(inputs, batch, executor, report.observer(job));
  return outcome_json(report, summary, conversion);
}

void watch(const Conversion& conversion, BatchOptions batch, const Executor& executor, Job& job, Report& report) {
  const Conversion::Operands operands = conversion.operands();
  batch.listing.match = operands.matches;
  BatchSummary total{.cancelled = true};
  const auto publish = [&] {
    Json outcome = outcome_json(report, total, conversion);
    if (!report.outputs().empty()) outcome["latest"] = last_part(report.outputs().back());
    job.publish(std::move(outcome));
  };
  watch_batch(operands.paths, batch, executor, report.observer(job), [&](const BatchSummary& pass) {
    total.output_bytes += pass.output_bytes;
    publish();
  });
  publish();
}

Reply start_conversion(Session& session, const Request& request) {
  const Conversion conversion = conversion_in(session, Json::parse(request.body));
  const BatchOptions batch = conversion.batch_options();
  if (conversion.listing->source().drop && (batch.watch || !batch.move_originals.empty())) {
    throw UsageError("dropped files are only copies; use Open to watch or move the real ones");
  }
  start_writing(session, batch.watch ? "Watching" : "Converting", [&session, conversion, batch](Job& job) {
    Report report(conversion.listing->source());
    if (batch.watch) {
      watch(conversion, batch, session.executor, job, report);
    } else {
      job.publish(convert_once(conversion, batch, session.executor, job, report));
    }
    session.listings.clear();
  });
  return json_reply(conversion.output);
}

Reply start_download(Session& session, const Request& request) {
  Conversion conversion = conversion_in(session, Json::parse(request.body));
  const auto download = std::make_shared<Download>(conversion.output);
  conversion.redirect(download->output());
  BatchOptions batch = conversion.batch_options();
  batch.keeps_record = false;
  return start_writing(session, "Converting", [&session, conversion, batch, download](Job& job) {
    Report report(conversion.listing->source());
    Json outcome = convert_once(conversion, batch, session.executor, job, report);
    offer_download(session, download, job.cancelled() ? std::vector<std::string>() : report.outputs(), outcome);
    job.publish(std::move(outcome));
  });
}

}  // namespace

Routes converting_routes() {
  return {{"POST api/plan", send_plan},
          {"POST api/preview", make_preview},
          {"GET api/preview-pictures", send_preview_pictures},
          {"POST api/convert", start_conversion},
          {"POST api/convert-for-download", start_download}};
}

}  // namespace retrotex::viewer
