"""Which certificate authorities are trusted."""

import os
import ssl

import httpx

from wuzi_client.errors import UntrustedCertificate


def create_tls_context() -> ssl.SSLContext:
    """Trust the system's store, with `SSL_CERT_FILE` and `SSL_CERT_DIR` as OpenSSL reads them.

    If neither is set, httpx's bundle of public authorities is added, since some Pythons find no system store.
    """
    file = os.environ.get("SSL_CERT_FILE")
    if not (file or os.environ.get("SSL_CERT_DIR")):
        context = httpx.create_ssl_context(trust_env=False)
    else:
        try:
            # The file is named here because OpenSSL would silently ignore one that it cannot read.
            context = ssl.create_default_context(cafile=file or None)
        except OSError as error:
            cause = "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
            raise UntrustedCertificate(f"Cannot use SSL_CERT_FILE ({file!r}): {cause}.") from None
    context.load_default_certs()
    return context


def verification_failure(error: BaseException | None) -> str | None:
    """Why a certificate was rejected, if that is what led to `error`."""
    while error:
        if isinstance(error, ssl.SSLCertVerificationError):
            return error.verify_message.rstrip(".")
        error = error.__cause__ or error.__context__
    return None
