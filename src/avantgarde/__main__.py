from avantgarde.cli.main import launch

launch()
