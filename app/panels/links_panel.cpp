#include "app/panels/links_panel.h"

#include "app/panels/widgets.h"
#include "shell/files.h"
#include "tuning/input_error.h"

#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QListWidget>
#include <QPushButton>
#include <QSpinBox>

namespace kb {
namespace {

struct Amount {
    float LinkProfile::* member;
    const char* title;
    const char* unit;
    float most;
};

constexpr std::array kAmounts{
    Amount{&LinkProfile::roundTripMs, "Round trip", " ms", kMostRoundTripMs},
    Amount{&LinkProfile::jitterMs, "Jitter", " ms", kMostJitterMs},
    Amount{&LinkProfile::lossPercent, "Loss", " %", kMostLossPercent}};
constexpr std::array kTraces{&LinkProfile::up, &LinkProfile::down};

void addNamedLinks(QComboBox& box)
{
    for (const NamedLink& link : kNamedLinks) {
        box.addItem(toQt(link.name));
    }
}

} // namespace

LinksPanel::LinksPanel(Director& director)
    : m_director(director),
      m_preset(new QComboBox),
      m_botLink(new QComboBox),
      m_add(new QPushButton("Add")),
      m_fill(new QPushButton("Fill the room")),
      m_remove(new QPushButton("Remove")),
      m_bots(new QListWidget)
{
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(makeOwnLink());
    layout->addLayout(makeBotClients(), 1);
    connect(&director, &Director::sourceChanged, this, &LinksPanel::refreshBotClients);
    refreshWhileVisible(this, std::chrono::milliseconds(500), &LinksPanel::refreshBotClients);
    showLink();
    refreshBotClients();
}

QLayout* LinksPanel::makeOwnLink()
{
    auto* grid = new QGridLayout;
    m_preset->setObjectName("ownLink");
    m_preset->setPlaceholderText("custom");
    addNamedLinks(*m_preset);
    m_preset->addItem("as it is");
    connect(m_preset, &QComboBox::activated, this, [this](int index) {
        m_director.setLink(size_t(index) < kNamedLinks.size() ? kNamedLinks[index].profile()
                                                              : LinkProfile{});
        showLink();
    });
    auto* choice = new QHBoxLayout;
    choice->addWidget(new QLabel("My link"));
    choice->addWidget(m_preset, 1);
    grid->addLayout(choice, 0, 0, 1, int(kAmounts.size()));

    for (int column = 0; column < std::ssize(kAmounts); ++column) {
        const Amount& amount = kAmounts[column];
        QSpinBox* box = m_amounts[column] = new QSpinBox;
        box->setRange(0, int(amount.most));
        box->setSuffix(amount.unit);
        box->setKeyboardTracking(false);
        connect(box, &QSpinBox::valueChanged, this, [this, &amount](int value) {
            LinkProfile link = m_director.link();
            link.*amount.member = float(value);
            m_director.setLink(link);
            showLink();
        });
        grid->addWidget(makeNote(amount.title), 1, column);
        grid->addWidget(box, 2, column);
    }

    for (int index = 0; index < std::ssize(kTraces); ++index) {
        QPushButton* button = m_traces[index] =
            new QPushButton(index == 0 ? "Trace up…" : "Trace down…");
        button->setToolTip("Limit this direction by a Mahimahi trace.");
        button->setCheckable(true);
        connect(button, &QPushButton::clicked, this,
                [this, index] { toggleTrace(kTraces[index]); });
        choice->addWidget(button);
    }
    return grid;
}

QLayout* LinksPanel::makeBotClients()
{
    addNamedLinks(*m_botLink);
    m_botLink->addItem("like mine");
    m_botLink->setCurrentText("home");
    m_add->setToolTip("A real client on this link, driven by a bot, in a server bot's seat.");
    m_fill->setToolTip(QString("Up to %1 clients in all.").arg(kUsualMostKarts));
    m_bots->setToolTip("Double-click one to remove it.");
    m_bots->setMinimumHeight(40);
    m_bots->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_bots->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    const auto removeChosen = [this] {
        if (LiveMatch* live = m_director.live(); live && m_bots->count() > 0) {
            live->removeBotClient(m_bots->currentRow() < 0 ? m_bots->count() - 1
                                                           : m_bots->currentRow());
            refreshBotClients();
        }
    };
    connect(m_remove, &QPushButton::clicked, this, removeChosen);
    connect(m_bots, &QListWidget::itemDoubleClicked, this, removeChosen);
    connect(m_add, &QPushButton::clicked, this, [this] { addBotClients(1); });
    connect(m_fill, &QPushButton::clicked, this, [this] { addBotClients(seatsToFill()); });

    auto* grid = new QGridLayout;
    grid->addWidget(new QLabel("Bot clients on"), 0, 0);
    grid->addWidget(m_botLink, 0, 1, 1, 2);
    grid->addWidget(m_add, 1, 0);
    grid->addWidget(m_fill, 1, 1);
    grid->addWidget(m_remove, 1, 2);
    grid->addWidget(m_bots, 2, 0, 1, 3);
    return grid;
}

void LinksPanel::showLink()
{
    const LinkProfile& link = m_director.link();
    const auto named =
        int(std::ranges::find(kNamedLinks, link, &NamedLink::profile) - kNamedLinks.begin());
    m_preset->setCurrentIndex(named < std::ssize(kNamedLinks) || link == LinkProfile{} ? named
                                                                                       : -1);
    for (size_t index = 0; index < kAmounts.size(); ++index) {
        const QSignalBlocker quiet(m_amounts[index]);
        m_amounts[index]->setValue(rounded(link.*kAmounts[index].member));
    }
    for (size_t index = 0; index < kTraces.size(); ++index) {
        m_traces[index]->setChecked(link.*kTraces[index] != nullptr);
    }
}

void LinksPanel::toggleTrace(Trace trace)
{
    LinkProfile link = m_director.link();
    const QString path =
        link.*trace ? QString() : QFileDialog::getOpenFileName(this, "Open a Mahimahi trace");
    try {
        link.*trace = path.isEmpty()
                          ? nullptr
                          : parseTrace(readFile(path, kMaxTraceBytes), path.toStdString());
        m_director.setLink(link);
    } catch (const InputError& error) {
        emit m_director.problem(error.what());
    }
    showLink();
}

int LinksPanel::freeSeats() const
{
    const Picture& picture = m_director.picture();
    if (!picture.live || picture.standing.status != Status::Playing) {
        return 0;
    }
    return picture.roster.karts -
           int(std::ranges::count_if(picture.roster.seats, [](const Roster::Entry& each) {
               return each.hasKart() && each.driver != Roster::Driver::Bot;
           }));
}

// Each client predicts the whole world, and a crowd of them would hold up the player's own.
int LinksPanel::seatsToFill() const
{
    return freeSeats() - std::max(m_director.picture().roster.karts - kUsualMostKarts, 0);
}

void LinksPanel::addBotClients(int count)
{
    const auto index = size_t(m_botLink->currentIndex());
    const bool named = index < kNamedLinks.size();
    for (; count > 0 && m_director.live(); --count) {
        m_director.live()->addBotClient(named ? m_botLink->currentText() : "twin",
                                        named ? kNamedLinks[index].profile() : m_director.link());
    }
    refreshBotClients();
}

void LinksPanel::refreshBotClients()
{
    const std::vector<LiveMatch::BotClient> bots =
        m_director.live() ? m_director.live()->botClients() : std::vector<LiveMatch::BotClient>();
    QStringList lines;
    bool joining = false;
    for (const auto& [name, standing] : bots) {
        constexpr std::array kStates{"joining", "playing", "reconnecting", ""};
        lines << name + ": " + kStates[size_t(standing.status)] + toQt(standing.explanation);
        joining = joining || standing.status == Status::Connecting;
    }
    if (m_bots->property("lines") != lines) {
        m_bots->setProperty("lines", lines);
        m_bots->clear();
        m_bots->addItems(lines);
    }
    m_remove->setEnabled(!bots.empty());
    m_add->setEnabled(freeSeats() > 0);
    m_fill->setEnabled(seatsToFill() > 0 && !joining);
}

} // namespace kb
