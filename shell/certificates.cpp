#include "shell/certificates.h"

#include "shell/files.h"

#include <QSslKey>

#include <openssl/pem.h>

namespace kb {
namespace {

constexpr size_t kMaxPemBytes = size_t{1} << 20U;

QByteArray readPem(const QString& path)
{
    return QByteArray::fromStdString(readFile(path, kMaxPemBytes));
}

QList<QSslCertificate> loadCertificates(const QString& path)
{
    const QList<QSslCertificate> found = QSslCertificate::fromData(readPem(path));
    if (found.isEmpty()) {
        CommandLine::fail(path + ": holds no certificate in PEM form");
    }
    return found;
}

// Qt would find the wrong key only at a player's handshake, so OpenSSL is asked first.
QSslKey loadKeyOf(const QSslCertificate& certificate, const QString& path)
{
    const QByteArray text = readPem(path);
    const std::unique_ptr<BIO, decltype(&BIO_free)> source(
        BIO_new_mem_buf(text.data(), int(text.size())), BIO_free);
    std::array<char, 1> noPassphrase{};
    const std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> parsed(
        PEM_read_bio_PrivateKey(source.get(), nullptr, nullptr, noPassphrase.data()),
        EVP_PKEY_free);
    if (!parsed) {
        CommandLine::fail(path + ": holds no private key in PEM form without a passphrase");
    }
    if (X509_check_private_key(static_cast<X509*>(certificate.handle()), parsed.get()) != 1) {
        CommandLine::fail(path + ": this is not the key of the first certificate");
    }
    const QSslKey key(text, certificate.publicKey().algorithm());
    if (key.isNull()) {
        CommandLine::fail(path + ": the key must be an RSA or an ECDSA one");
    }
    return key;
}

} // namespace

void addAuthorityOption(CommandLine& line)
{
    line.addOption("ca", "FILE", "A private authority to trust for wss://, besides the system's.");
}

void trustAuthority(const QString& path)
{
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setCaCertificates(loadCertificates(path) +
                                    QSslConfiguration::systemCaCertificates());
    QSslConfiguration::setDefaultConfiguration(configuration);
}

QSslConfiguration loadServerCertificate(const QString& certificatePath, const QString& keyPath)
{
    QSslConfiguration configuration = QSslConfiguration::defaultConfiguration();
    configuration.setLocalCertificateChain(loadCertificates(certificatePath));
    configuration.setPrivateKey(
        loadKeyOf(configuration.localCertificate(), keyPath.isEmpty() ? certificatePath : keyPath));
    configuration.setPeerVerifyMode(QSslSocket::VerifyNone); // players have no certificates
    configuration.setCaCertificates({});
    return configuration;
}

} // namespace kb
