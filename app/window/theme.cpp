#include "app/window/theme.h"

#include <QApplication>
#include <QPalette>

namespace kb {

void applyTheme()
{
    QPalette palette(QColor(0x2e3550), QColor(0x1d2236));
    for (const auto& [role, colour] :
         {std::pair<QPalette::ColorRole, QRgb>(QPalette::Base, 0x12162a),
          {QPalette::AlternateBase, 0x1d2236},
          {QPalette::Highlight, 0x3f74d9},
          {QPalette::HighlightedText, 0xffffff},
          {QPalette::Link, 0xffc93c},
          {QPalette::BrightText, 0xff9a8a},
          {QPalette::PlaceholderText, 0x9aa3c4}}) {
        palette.setColor(role, colour);
    }
    for (const QPalette::ColorRole role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, 0xe8ebf7);
        palette.setColor(QPalette::Disabled, role, 0x79819f);
    }
    palette.setColor(QPalette::Disabled, QPalette::Highlight, 0x4a5170);
    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);

    // Fusion outlines an empty box in a colour that is lost on a dark window.
    palette.setColor(QPalette::Base, 0x454e73);
    QApplication::setPalette(palette, "QCheckBox");
}

} // namespace kb
