// bcryptprimitives.dll for Wine 8.0, which lacks it. Rust's standard library needs this function,
// and Windows has it since version 10.
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) {
    return RtlGenRandom(data, size);
}
