// The system's signals, answered from the event loop.
#pragma once

#include <functional>

namespace kb {

// Until the answer is given, and after one that gives false, the signal ends the program as it
// would have without this. So a program that hangs can still be stopped.
void onSignal(int number, const std::function<bool()>& answer);

// SIGINT and SIGTERM end the event loop, so that the program can tidy up. A second one kills it.
void quitOnSignals();

} // namespace kb
