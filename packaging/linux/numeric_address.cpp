// In a static program, glibc's resolver may load libraries of another glibc. The viewer only ever binds a numeric IPv4
// address, so the linker sends cpp-httplib's two calls here instead.

#include <arpa/inet.h>
#include <netdb.h>

#include <cstdlib>
#include <memory>

namespace {

struct Answer {
  addrinfo info;
  sockaddr_in address;
};

}  // namespace

int numeric_address(const char* host, const char* port, const addrinfo* hints,
                    addrinfo** result) asm("__wrap_getaddrinfo");
void free_numeric_address(addrinfo* info) asm("__wrap_freeaddrinfo");

int numeric_address(const char* host, const char* port, const addrinfo* hints, addrinfo** result) {
  auto answer = std::make_unique<Answer>();
  if (host == nullptr || inet_pton(AF_INET, host, &answer->address.sin_addr) != 1) return EAI_NONAME;
  answer->address.sin_family = AF_INET;
  answer->address.sin_port = htons(std::strtol(port, nullptr, 10));
  answer->info = {.ai_family = AF_INET,
                  .ai_socktype = hints->ai_socktype,
                  .ai_addrlen = sizeof(sockaddr_in),
                  .ai_addr = reinterpret_cast<sockaddr*>(&answer->address)};
  *result = &answer.release()->info;
  return 0;
}

void free_numeric_address(addrinfo* info) {
  delete reinterpret_cast<Answer*>(info);
}
