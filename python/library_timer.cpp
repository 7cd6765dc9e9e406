// library_timer OPERATION TEXTURE CALLS prints the least CPU time, in seconds, that one call took on one thread.

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <functional>
#include <limits>
#include <map>

#include "retrotex/inputs.hpp"

namespace retrotex {
namespace {

double cpu_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

double least_seconds(const std::string& operation, const std::string& path, int calls) {
  const Texture texture = load_texture(path);
  const Bytes file = InputFile{path}.read();
  const Texture picture = Texture::from_image(texture.decode());
  const std::map<std::string, std::function<void()>> operations{
      {"open path", [&] { load_texture(path); }},
      {"open bytes", [&] { Texture::read(file); }},
      {"decode", [&] { texture.decode(); }},
      {"encode", [&] { convert(picture, {.kind = Kind::tpc}); }}};
  const std::function<void()>& work = operations.at(operation);
  double least = std::numeric_limits<double>::infinity();
  for (int call = 0; call < calls; ++call) {
    const double start = cpu_seconds();
    work();
    least = std::min(least, cpu_seconds() - start);
  }
  return least;
}

}  // namespace
}  // namespace retrotex

int main(int count, char** arguments) try {
  if (count != 4) throw retrotex::UsageError("usage: library_timer OPERATION TEXTURE CALLS");
  std::printf("%.9f\n", retrotex::least_seconds(arguments[1], arguments[2], std::stoi(arguments[3])));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
