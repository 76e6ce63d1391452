"""`rebuddy art`: list, preview, check, choose and start art packs."""

import click


@click.group("art")
def art_command() -> None:
    """List, preview, check and choose art packs."""
