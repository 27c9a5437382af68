// The dark look of the panels, to go with the HUD.
#pragma once

namespace kb {

void applyTheme();

} // namespace kb
