"""The experiments of the two papers, each as one resumable command."""
