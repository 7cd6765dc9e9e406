// `check`: of everything for the health page, of one texture for the inspector, and with --fix.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "retrotex/inspect_inputs.hpp"
#include "viewer/report.hpp"
#include "viewer/session.hpp"
#include "viewer/typed_path.hpp"

namespace retrotex::viewer {
namespace {

using apps::Json;

CheckOptions check_options_in(const Source& source, const Json& form) {
  CheckOptions options{.game = source.game};
  if (const std::string prefer = form.value("prefer", ""); !prefer.empty()) options.prefer = {parse_preference(prefer)};
  return options;
}

CheckOptions followed_by(Job& job, CheckOptions options) {
  options.cancel = &job.cancelled();
  options.on_progress = [&job](std::size_t done, std::size_t total) { job.advance(done, total); };
  return options;
}

Command check_command(const Source& source) {
  Command command = source.command("check", source.roots);
  append(command, source.game_option());
  return command;
}

Json health_json(const Listing& listing, std::span<const CheckRecord> records) {
  const Source& source = listing.source();
  std::unordered_map<std::string, std::size_t> ids;
  for (const Input& input : listing.textures()) {
    ids.emplace(source.shown(input.file.path), &input - listing.textures().data());
  }
  Report report(source);
  Json changes = Json::array();
  std::uint64_t memory_bytes = 0;
  for (const CheckRecord& record : records) {
    report.add(record.path, record.findings);
    report.count("textures", record.type == InputType::texture ? 1 : 0);
    memory_bytes += record.memory_bytes.value_or(0);
    for (const std::string& change : record.changes)
      changes.push_back(Json::array({source.shown(record.path), change}));
  }
  Json health = report.json();
  for (Json& record : health["records"]) {
    if (const auto found = ids.find(record["path"]); found != ids.end()) record["id"] = found->second;
  }
  health.update({{"memory_bytes", memory_bytes}, {"changes", changes}, {"command", check_command(source)}});
  return health;
}

Reply start_check(Session& session, const Request& request) {
  const Json form = Json::parse(request.body);
  const auto listing = session.listings.at(form.at("listing"));
  const CheckOptions asked = check_options_in(listing->source(), form);
  return start_reading(session, "Checking", [&session, listing, asked](Job& job) {
    job.publish(health_json(*listing, check_inputs(listing->inputs(), followed_by(job, asked), session.executor)));
  });
}

FixOptions fix_options_in(const Source& source, const Json& form) {
  if (source.drop) throw UsageError("dropped files are only copies; use Open to fix the real ones");
  return {.move_originals = typed_path(form.at("backup").get<std::string>())};
}

Reply send_fix_command(Session& session, const Request& request) {
  const Json form = Json::parse(request.body);
  const Source source = session.listings.at(form.at("listing"))->source();
  Command command = check_command(source);
  append(command, {"--fix", "--move-originals", fix_options_in(source, form).move_originals});
  if (const std::string prefer = form.value("prefer", ""); !prefer.empty()) append(command, {"--prefer", prefer});
  return json_reply(command);
}

/// `Outcome` in api.d.ts. It lists only what Fix should have mended and did not: the page then checks all again.
Json fix_outcome(const Source& source, std::span<const CheckRecord> records, const std::string& backup) {
  Report report(source);
  bool has_backup = false;
  for (const CheckRecord& record : records) {
    const auto is_mended = [](const Finding& finding) { return finding.fixed.value_or(false); };
    const auto was_missed = [&](const Finding& finding) { return finding.fixable && !is_mended(finding); };
    report.count("fixed", std::ranges::count_if(record.findings, is_mended));
    has_backup = has_backup || !record.moved.empty();
    if (first_error(record.findings) == nullptr || std::ranges::none_of(record.findings, was_missed)) continue;
    report.count("failed");
    report.add(record.path, record.findings);
  }
  Json outcome = report.json();
  if (has_backup) outcome["backup"] = backup;
  return outcome;
}

Reply start_fix(Session& session, const Request& request) {
  const Json form = Json::parse(request.body);
  const Source source = session.listings.at(form.at("listing"))->source();
  const CheckOptions asked = check_options_in(source, form);
  return start_writing(session, "Fixing", [&session, source, asked, fixing = fix_options_in(source, form)](Job& job) {
    const std::vector<CheckRecord> records =
        fix_inputs(source.roots, {.game = source.game}, followed_by(job, asked), fixing, session.executor);
    Json outcome = fix_outcome(source, records, fixing.move_originals);
    outcome["cancelled"] = job.cancelled().load();
    job.publish(std::move(outcome));
    session.listings.clear();
  });
}

/// What check_inputs() would say of this texture among all the others.
Findings findings_in_place(const Listing& listing, const Input& input, const Executor& executor) {
  for (CheckRecord& record : check_inputs({&input, 1}, {.game = listing.source().game}, executor)) {
    if (record.path == input.file.path) return std::move(record.findings);
  }
  return {};
}

Reply send_standing(Session& session, const Request& request) {
  const auto listing = session.listings.at(request.number("listing"));
  const Input& input = listing->texture(request.number("id"));
  const auto shown = [&](std::vector<std::string> paths) {
    for (std::string& path : paths) path = listing->source().shown(path);
    return paths;
  };
  input.mod->read_references(session.executor);
  std::vector<std::string> hidden;
  for (const InputFile& file : input.hidden) hidden.push_back(file.path);
  Json standing{{"findings", apps::json_of(findings_in_place(*listing, input, session.executor))},
                {"hidden_by", shown(shadowing_files_of(input))},
                {"hides", shown(hidden)}};
  try {
    const Purpose purpose = purpose_of(input, describe_input(input));
    standing["purpose"] = {
        {"role", name_of(purpose.role)}, {"reason", purpose.reason}, {"used_by", shown(purpose.used_by)}};
  } catch (const Error&) {
    standing["purpose"] = nullptr;  // Its findings say why.
  }
  return json_reply(standing);
}

}  // namespace

Routes checking_routes() {
  return {{"POST api/check", start_check},
          {"POST api/fix-command", send_fix_command},
          {"POST api/fix", start_fix},
          {"GET api/standing", send_standing}};
}

}  // namespace retrotex::viewer
