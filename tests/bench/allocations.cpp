// Prints how many ticks allocate in the fourth minute of a match. It takes a seed.

#include "support/allocations.h"

#include <iostream>

int main(int argc, char** argv)
{
    using namespace kb;
    const uint32_t seed = argc > 1 ? QByteArray(argv[1]).toUInt() : 1;
    for (const Transport transport : {Transport::WebSocket, Transport::Udp}) {
        SteadyMatch match(kStandardArena, transport, seed);
        match.ticksThatAllocate(180);
        const int count = match.ticksThatAllocate(60);
        std::cout << kTransportNames[size_t(transport)] << '=' << count << '\n';
    }
}
