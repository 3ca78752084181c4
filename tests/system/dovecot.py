"""An IMAP server of the test's own. Any name signs in with the password p@ss/word."""

import contextlib
import grp
import os
import pwd
import shutil
import tempfile
from pathlib import Path

from tests.system.servers import eventually, free_port, is_listening, program, running

CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/state
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = no
disable_plaintext_auth = no
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_location = maildir:{folder}/mail/%n
passdb {{
  driver = static
  args = password=p@ss/word
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail/%n
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
}}
"""


@contextlib.contextmanager
def dovecot_port():
    # Not under pytest's own folder: Dovecot will not read mail as root, and nobody else may enter that one.
    folder, port = Path(tempfile.mkdtemp(prefix="dovecot-")), free_port()
    user = pwd.getpwnam("nobody") if os.geteuid() == 0 else pwd.getpwuid(os.geteuid())
    os.chown(folder, user.pw_uid, user.pw_gid)
    config = CONFIG.format(folder=folder, port=port, user=user.pw_name, group=grp.getgrgid(user.pw_gid).gr_name)
    (folder / "config").write_text(config)
    with running([program("dovecot"), "-F", "-c", folder / "config"], folder / "output"):
        eventually(lambda: is_listening(port), "Dovecot")
        yield port
    shutil.rmtree(folder)
