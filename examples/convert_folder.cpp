// Exports every texture of a folder, an archive or a game install as PNG, on all cores.
//
// usage: convert_folder INPUT OUTPUT_FOLDER

#include <iostream>
#include <retrotex/batch.hpp>

namespace {

void print_findings(const retrotex::ConversionRecord& record) {
  for (const retrotex::Finding& finding : record.findings) std::cerr << record.path << ": " << finding.text() << '\n';
}

retrotex::BatchSummary export_pictures(const std::string& input, const std::string& output) {
  const retrotex::BatchOptions options{.output = output, .convert = {.kind = retrotex::Kind::png}};
  const auto inputs = retrotex::list_inputs({&input, 1}, retrotex::list_options_for(options));
  const retrotex::Executor all_cores;
  return retrotex::convert_batch(inputs, options, all_cores, {.on_record = print_findings});
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) {
    std::cerr << "usage: convert_folder INPUT OUTPUT_FOLDER\n";
    return 2;
  }
  try {
    const retrotex::BatchSummary summary = export_pictures(arguments[1], arguments[2]);
    std::cout << summary.converted << " converted, " << summary.failed << " failed\n";
    return summary.failed == 0 ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
