// The modelled link in front of this client, and bot clients on links of their own.
#pragma once

#include "app/match/director.h"

class QComboBox;
class QListWidget;
class QPushButton;
class QSpinBox;

namespace kb {

class LinksPanel : public QWidget {
    Q_OBJECT

public:
    explicit LinksPanel(Director& director);

private:
    using Trace = std::shared_ptr<const LinkTrace> LinkProfile::*;

    QLayout* makeOwnLink();
    QLayout* makeBotClients();
    void showLink();
    void toggleTrace(Trace trace);
    void addBotClients(int count);
    void refreshBotClients();
    int freeSeats() const;
    int seatsToFill() const;

    Director& m_director;
    QComboBox* m_preset;
    std::array<QSpinBox*, 3> m_amounts{};
    std::array<QPushButton*, 2> m_traces{};
    QComboBox* m_botLink;
    QPushButton* m_add;
    QPushButton* m_fill;
    QPushButton* m_remove;
    QListWidget* m_bots;
};

} // namespace kb
