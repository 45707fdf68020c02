"""Joins members, copies their reports to their MemberClusters, and sees them leave."""
