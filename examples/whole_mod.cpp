// Works on a whole NWN:EE mod: says what each texture is for, mends it in place, or keeps a HAK of it up to date.
//
// usage: whole_mod roles MOD | references MOD | fix MOD BACKUP_FOLDER | watch MOD OUTPUT

#include <iostream>
#include <retrotex/batch.hpp>
#include <retrotex/inspect_inputs.hpp>
#include <retrotex/references.hpp>
#include <retrotex/system.hpp>

namespace {

using Paths = std::span<const std::string>;

void print_roles(Paths paths) {
  const retrotex::Mod mod(paths, {.game = retrotex::Game::nwnee});
  for (const retrotex::Input& input : mod.inputs()) {
    if (input.type != retrotex::InputType::texture) continue;
    const retrotex::Purpose purpose = retrotex::purpose_of(input, retrotex::describe_input(input));
    std::cout << input.name << ": " << name_of(purpose.role) << ", since " << purpose.reason << '\n';
  }
}

void print_references(Paths paths) {
  for (const retrotex::Input& input : retrotex::list_inputs(paths)) {
    for (const retrotex::Reference& reference : retrotex::references_of(input).names) {
      std::cout << input.relative_path << ": " << reference.name << ", " << name_of(reference.use) << '\n';
    }
  }
}

void fix(Paths paths, const std::string& backup_folder) {
  const retrotex::Game game = retrotex::Game::nwnee;
  const auto records = retrotex::fix_inputs(paths, {.game = game}, {.game = game}, {.move_originals = backup_folder});
  for (const retrotex::CheckRecord& record : records) {
    for (const std::string& change : record.changes) std::cout << record.path << ": " << change << '\n';
  }
}

void print_record(const retrotex::ConversionRecord& record) {
  std::cout << record.path << ": " << name_of(record.outcome) << '\n' << std::flush;
}

void watch(Paths paths, const std::string& output) {
  retrotex::BatchOptions options{.output = output};
  retrotex::set_option(options, "game", "nwnee");
  retrotex::set_option(options, "prune", "");
  const std::atomic<bool>& ctrl_c = retrotex::os::catch_interrupt();
  retrotex::watch_batch(paths, options, retrotex::Executor(), {.on_record = print_record, .cancel = &ctrl_c});
}

}  // namespace

int main(int count, char** arguments) try {
  const std::vector<std::string> words(arguments, arguments + count);
  if (count == 3 && words[1] == "roles") {
    print_roles({&words[2], 1});
  } else if (count == 3 && words[1] == "references") {
    print_references({&words[2], 1});
  } else if (count == 4 && words[1] == "fix") {
    fix({&words[2], 1}, words[3]);
  } else if (count == 4 && words[1] == "watch") {
    watch({&words[2], 1}, words[3]);
  } else {
    std::cerr << "usage: whole_mod roles MOD | references MOD | fix MOD BACKUP_FOLDER | watch MOD OUTPUT\n";
    return 2;
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
