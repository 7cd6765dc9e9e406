#include <array>
#include <atomic>

#include "calls.hpp"
#include "records.hpp"
#include "retrotex/portrait.hpp"

namespace py = pybind11;

namespace retrotex::python {
namespace {

using Paths = std::vector<std::string>;

/// Ties a long call to the Python thread that waits for it. The library's threads take the GIL to report.
struct Job {
  Job(py::object record_sink, py::object progress_sink, py::object pass_sink)
      : on_record(std::move(record_sink)), on_progress(std::move(progress_sink)), on_pass(std::move(pass_sink)) {}

  template <class Record>
  static std::function<void(const Record&)> reporter(const py::object& sink) {
    return [&sink](const Record& record) {
      const py::gil_scoped_acquire gil;
      sink(record_of(record));
    };
  }

  std::function<void(std::size_t, std::size_t)> progress_reporter() const {
    if (on_progress.is_none()) return {};
    return [this](std::size_t done, std::size_t total) {
      const py::gil_scoped_acquire gil;
      on_progress(done, total);
    };
  }

  BatchObserver observer() const {
    return {
        .on_record = reporter<ConversionRecord>(on_record), .on_progress = progress_reporter(), .cancel = &cancelled};
  }

  py::object on_record;
  py::object on_progress;
  py::object on_pass;
  std::atomic<bool> cancelled = false;
};

/// Every verb's options are among a batch's, and Python has refused those that do not apply.
BatchOptions options_of(const OptionTexts& texts) {
  auto options = parse_options<BatchOptions>(texts);
  options.listing.game = options.convert.game;
  return options;
}

BatchOptions batch_options_of(const OptionTexts& texts, const std::string& output) {
  auto options = parse_options<BatchOptions>(texts);
  options.output = output;
  validate(options);
  return options;
}

std::vector<CheckRecord> check_or_fix(const Paths& paths, const OptionTexts& texts, bool fixes, unsigned threads,
                                      const Job& job) {
  const BatchOptions options = options_of(texts);
  const CheckOptions checking{.game = options.convert.game,
                              .prefer = options.prefer,
                              .cancel = &job.cancelled,
                              .on_progress = job.progress_reporter()};
  const Executor executor(threads);
  if (fixes) return fix_inputs(paths, options.listing, checking, {options.move_originals, options.dry_run}, executor);
  return check_inputs(Mod(paths, options.listing).inputs(), checking, executor);
}

py::list references_in(const Paths& paths, const OptionTexts& texts, unsigned threads) {
  ListOptions listing = options_of(texts).listing;
  listing.copies_other_files = true;
  std::optional<Mod> mod;
  std::vector<References> found;
  without_gil([&] {
    const std::span<const Input> inputs = mod.emplace(paths, listing).inputs();
    found.resize(inputs.size());
    Executor(threads).for_each(inputs.size(), [&](std::size_t index) { found[index] = references_of(inputs[index]); });
  });
  py::list referrers;
  for (std::size_t index = 0; index < found.size(); ++index) {
    if (found[index].names.empty() && found[index].findings.empty()) continue;
    const Input& input = mod->inputs()[index];
    referrers.append(record_of(input.txi ? input.txi->path : input.file.path, found[index]));
  }
  return referrers;
}

py::object portraits_of(const Texture& picture, const std::string& output, const std::string& name,
                        std::optional<std::array<std::uint32_t, 4>> crop, std::uint32_t scale, const OptionTexts& texts,
                        unsigned threads, const Job& job) {
  PortraitOptions options{.name = name, .scale = scale};
  if (crop) options.crop = Crop{(*crop)[0], (*crop)[1], {(*crop)[2], (*crop)[3]}};
  const BatchOptions batch = batch_options_of(texts, output);
  return record_of(without_gil([&] {
    const Executor executor(threads);
    return save_portraits(make_portraits(picture, options, executor), batch, executor, job.observer());
  }));
}

py::dict specs_of(std::span<const OptionSpec> table) {
  py::dict specs;
  for (const OptionSpec& spec : table) {
    specs[text_of(spec.name)] = py::make_tuple(spec.value_name, spec.choices, spec.repeats);
  }
  return specs;
}

}  // namespace

void bind_batches(py::module_& module) {
  module.def("convert_option_specs", [] { return specs_of(convert_option_specs()); });
  module.def("list_option_specs", [] { return specs_of(list_option_specs()); });
  module.def("batch_option_specs", [] { return specs_of(batch_option_specs()); });

  py::class_<Job>(module, "Job").def(py::init<py::object, py::object, py::object>()).def("cancel", [](Job& job) {
    job.cancelled = true;
  });

  module.def(
      "list_inputs",
      [](const Paths& paths, const OptionTexts& texts) { return list_inputs(paths, options_of(texts).listing); },
      WithoutGil());
  module.def("references", references_in);
  module.def("portrait_name_from", portrait_name_from);
  module.def("save_portraits", portraits_of);
  module.def("check_paths", [](const Paths& paths, const OptionTexts& texts, bool fixes, unsigned threads, Job& job) {
    py::list reports;
    for (const CheckRecord& record : without_gil([&] { return check_or_fix(paths, texts, fixes, threads, job); })) {
      reports.append(record_of(record));
    }
    return reports;
  });
  module.def("convert_batch",
             [](const Paths& paths, const std::string& output, const OptionTexts& texts, unsigned threads, Job& job) {
               const BatchOptions options = batch_options_of(texts, output);
               return record_of(without_gil([&] {
                 const Mod mod(paths, list_options_for(options));
                 return convert_batch(mod.inputs(), options, Executor(threads), job.observer());
               }));
             });
  module.def(
      "watch_batch",
      [](const Paths& paths, const std::string& output, const OptionTexts& texts, unsigned threads, Job& job) {
        watch_batch(paths, batch_options_of(texts, output), Executor(threads), job.observer(),
                    Job::reporter<BatchSummary>(job.on_pass));
      },
      WithoutGil());
}

}  // namespace retrotex::python
