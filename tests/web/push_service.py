"""A push service of our own on loopback. It checks and decrypts what it gets, straight from the RFCs."""

import base64
import json
import os
import queue
import socket
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


class Inbox:
    """One browser's subscription. `answers` are the statuses and headers of the next requests."""

    def __init__(self, origin, path, server_key):
        self.origin, self.server_key = origin, server_key
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.subscription = {
            "endpoint": origin + path,
            "p256dh": encoded(self.public),
            "auth": encoded(self.auth),
        }
        self.answers, self.requests = [], queue.Queue()

    def next(self):
        """Waits for a request, and gives its message."""
        self.headers, body = self.requests.get(timeout=60)
        assert self.headers["content-encoding"] == "aes128gcm" and int(self.headers["ttl"]) > 0
        self._check_signature(self.headers["authorization"])
        return self._decrypted(body)

    def bodies(self):
        """Of the messages that have come since the last look."""
        return [self.next()["body"] for _ in range(self.requests.qsize())]

    def _check_signature(self, authorization):
        """RFC 8292."""
        fields = dict(field.strip().split("=") for field in authorization.removeprefix("vapid ").split(","))
        signed, _, signature = fields["t"].rpartition(".")
        pair = encode_dss_signature(
            int.from_bytes(decoded(signature)[:32]), int.from_bytes(decoded(signature)[32:])
        )
        assert fields["k"] == self.server_key
        point(decoded(self.server_key)).verify(pair, signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decoded(signed.partition(".")[2]))
        assert claims["aud"] == self.origin and claims["sub"].startswith("https://")
        assert 0 < claims["exp"] - time.time() < 24 * 3600

    def _decrypted(self, body):
        """RFC 8291."""
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), point(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        inbox, length = self.server.inboxes[self.path], int(self.headers.get("content-length", 0))
        # Its sender may have been killed halfway.
        if len(body := self.rfile.read(length)) < length:
            return
        inbox.requests.put((self.headers, body))
        self.server.answering.wait()
        status, headers = inbox.answers.pop(0) if inbox.answers else (201, {})
        if status:
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin, self.inboxes = f"http://127.0.0.1:{self.server_port}", {}
        self.answering = threading.Event()
        self.answering.set()
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def handle_error(self, request, address):
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, address)

    def inbox(self, server_key):
        path = f"/{os.urandom(8).hex()}"
        self.inboxes[path] = Inbox(self.origin, path, server_key)
        return self.inboxes[path]

    def stop_listening(self):
        """Connections are refused, and the port stays ours."""
        self.shutdown()
        self.server_close()
        self.socket = socket.socket()
        self.socket.bind(self.server_address)

    def close(self):
        self.answering.set()
        self.shutdown()
        self.server_close()
